plugin_PROGRAMS += plugins/image2d_array.so
plugins_image2d_array_so_SOURCES = %D%/plugin.c %D%/throughput.c %D%/throughput.h
plugins_image2d_array_so_LDFLAGS = $(plugin_link_flags)
plugins_image2d_array_so_LDADD = $(plugin_libs)
