plugin_PROGRAMS += plugins/buffer_copy.so
plugins_buffer_copy_so_SOURCES = %D%/far.c %D%/far.h %D%/copy_kernel.c %D%/copy_kernel.h %D%/plugin.c \
	%D%/throughput.c %D%/throughput.h
plugins_buffer_copy_so_LDFLAGS = $(plugin_link_flags)
plugins_buffer_copy_so_LDADD = $(plugin_libs)
