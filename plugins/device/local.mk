plugin_PROGRAMS += plugins/device.so
plugins_device_so_SOURCES = %D%/plugin.c
plugins_device_so_LDFLAGS = $(plugin_link_flags)
plugins_device_so_LDADD = $(plugin_libs)
