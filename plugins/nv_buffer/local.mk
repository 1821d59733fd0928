plugin_PROGRAMS += plugins/nv_buffer.so
plugins_nv_buffer_so_SOURCES = %D%/plugin.c
plugins_nv_buffer_so_LDFLAGS = $(plugin_link_flags)
plugins_nv_buffer_so_LDADD = $(plugin_libs)
