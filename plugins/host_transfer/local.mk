plugin_PROGRAMS += plugins/host_transfer.so
plugins_host_transfer_so_SOURCES = %D%/delay.c %D%/delay.h %D%/illegal_creation.c \
	%D%/illegal_creation.h %D%/illegal_maps.c %D%/illegal_maps.h %D%/map_timing.c \
	%D%/map_timing.h %D%/maps.c %D%/maps.h %D%/own_pointer.c %D%/own_pointer.h %D%/plugin.c \
	%D%/stage.c %D%/stage.h %D%/throughput.c %D%/throughput.h %D%/transfers.c %D%/transfers.h \
	%D%/view.c %D%/view.h
plugins_host_transfer_so_LDFLAGS = $(plugin_link_flags)
plugins_host_transfer_so_LDADD = $(plugin_libs)
