plugin_PROGRAMS += plugins/intel_usm.so
plugins_intel_usm_so_SOURCES = %D%/plugin.c
plugins_intel_usm_so_LDFLAGS = $(plugin_link_flags)
plugins_intel_usm_so_LDADD = $(plugin_libs)
