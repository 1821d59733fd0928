plugin_PROGRAMS += plugins/fill.so
plugins_fill_so_SOURCES = %D%/colours.c %D%/colours.h %D%/fills.c %D%/fills.h %D%/plugin.c \
	%D%/throughput.c %D%/throughput.h
plugins_fill_so_LDFLAGS = $(plugin_link_flags)
plugins_fill_so_LDADD = $(plugin_libs)
