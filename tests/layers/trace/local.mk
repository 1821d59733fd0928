check_PROGRAMS += tests/layers/trace.so
tests_layers_trace_so_SOURCES = $(layer_sources) %D%/trace.c
tests_layers_trace_so_CFLAGS = $(layer_cflags)
tests_layers_trace_so_LDFLAGS = $(plugin_link_flags)
