# The layer that makes PoCL a device with the least that the specification allows.
check_PROGRAMS += tests/layers/modest.so
tests_layers_modest_so_SOURCES = $(layer_sources) %D%/colours.c %D%/device.c \
	%D%/later_versions.c %D%/launches.c %D%/main.c %D%/memory.c %D%/modest.h %D%/programs.c \
	%D%/queues.c
tests_layers_modest_so_CFLAGS = $(layer_cflags)
tests_layers_modest_so_LDFLAGS = $(plugin_link_flags)
tests_layers_modest_so_LDADD = libclgauge-kit.a

check_PROGRAMS += %D%/overstep
%C%_overstep_SOURCES = %D%/overstep.c
%C%_overstep_LDADD = $(plugin_libs)

TESTS += tests/plugins/draws.sh tests/plugins/modest.sh
EXTRA_DIST += tests/plugins/modest.sh tests/plugins/draws.sh tests/plugins/draws.tsv

