plugin_PROGRAMS += plugins/r8_read.so
plugins_r8_read_so_SOURCES = %D%/illegal.c %D%/illegal.h %D%/kernels.c %D%/kernels.h %D%/plugin.c \
	%D%/probes.c %D%/probes.h %D%/query.c %D%/query.h %D%/reading.c %D%/reading.h \
	%D%/throughput.c %D%/throughput.h %D%/verdict.c %D%/verdict.h
plugins_r8_read_so_LDFLAGS = $(plugin_link_flags)
plugins_r8_read_so_LDADD = $(plugin_libs)
