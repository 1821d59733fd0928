# OpenCL layers for the tests: see docs/test-layers.md.
check_PROGRAMS += %D%/faults.so %D%/mipmap.so
# Hooks share a few signatures, and most need only some of their parameters. Rows of tables leave
# their last fields out.
layer_cflags = $(AM_CFLAGS) -Wno-unused-parameter -Wno-missing-field-initializers -pthread
layer_sources = runner/base/alloc.c %D%/common/chain.c %D%/common/chain.h %D%/common/command.h \
	%D%/common/geometry.c %D%/common/intercept.c %D%/common/layer.c %D%/common/layer.h \
	%D%/common/registry.c %D%/common/registry.h %D%/common/submit.c

%C%_faults_so_SOURCES = $(layer_sources) %D%/faults/arguments.c %D%/faults/conversions.c \
	%D%/faults/events.c %D%/faults/fault.h %D%/faults/fills.c %D%/faults/geometry.c \
	%D%/faults/helpers.c %D%/faults/history.c %D%/faults/host_pointers.c \
	%D%/faults/image_types.c %D%/faults/kernel_reads.c %D%/faults/legal.c %D%/faults/main.c \
	%D%/faults/plain.c %D%/faults/plan.c %D%/faults/refusals.c %D%/faults/rules.c \
	%D%/faults/rules.h %D%/faults/staging.c %D%/faults/sub_buffers.c %D%/faults/thresholds.c \
	%D%/faults/timestamps.c %D%/faults/validation.c %D%/faults/answers.c %D%/faults/chains.c \
	%D%/faults/claims.c %D%/faults/formats.c %D%/faults/legal_codes.c %D%/faults/legal_refusals.c
%C%_faults_so_SOURCES += %D%/faults/rare.c %D%/faults/speed.c
%C%_faults_so_CFLAGS = $(layer_cflags)
%C%_faults_so_LDFLAGS = $(plugin_link_flags)

%C%_mipmap_so_SOURCES = $(layer_sources) %D%/mipmap/mipmap.c
%C%_mipmap_so_CFLAGS = $(layer_cflags)
%C%_mipmap_so_LDFLAGS = $(plugin_link_flags)

EXTRA_DIST += %D%/faults/image_reads.cl
BUILT_SOURCES += %D%/faults/image_reads.cl.inc
CLEANFILES += %D%/faults/image_reads.cl.inc
EXTRA_DIST += %D%/.clang-tidy %D%/.clang-format

check_PROGRAMS += %D%/extensions.so
%C%_extensions_so_SOURCES = runner/base/alloc.c %D%/common/layer.c %D%/common/layer.h \
	%D%/extensions/extensions.c
%C%_extensions_so_CFLAGS = $(layer_cflags)
%C%_extensions_so_LDFLAGS = $(plugin_link_flags)
