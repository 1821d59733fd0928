plugin_PROGRAMS += plugins/image_copy.so
plugins_image_copy_so_SOURCES = %D%/kernel_writer.c %D%/kernel_writer.h %D%/plugin.c \
	%D%/throughput.c %D%/throughput.h
plugins_image_copy_so_LDFLAGS = $(plugin_link_flags)
plugins_image_copy_so_LDADD = $(plugin_libs)
