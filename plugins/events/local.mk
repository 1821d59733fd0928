plugin_PROGRAMS += plugins/events.so
plugins_events_so_SOURCES = %D%/chain.c %D%/complete.c %D%/holding.c %D%/holding.h %D%/illegal.c \
	%D%/kernel_copy.c %D%/kernel_copy.h %D%/plugin.c %D%/sequence.c %D%/subject.c %D%/subject.h \
	%D%/tests.h %D%/timestamps.c %D%/wait.c
plugins_events_so_LDFLAGS = $(plugin_link_flags)
plugins_events_so_LDADD = $(plugin_libs)
