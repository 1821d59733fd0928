# One Makefile builds the tree. Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(srcdir)/runner -I$(srcdir)/runner/include \
	-I$(srcdir)/plugins/kit -I$(srcdir)/kernels -Ikernels \
	$(OPENCL_CFLAGS) $(INIH_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden $(WARNING_CFLAGS)
ARFLAGS = cr

plugindir = $(pkglibdir)/plugins
suitedir = $(pkgdatadir)/conf

# A plugin is declared as a program named NAME.so with these two as its LDFLAGS and LDADD.
plugin_link_flags = -shared -Wl,--exclude-libs,ALL
plugin_libs = libclgauge-kit.a $(OPENCL_LIBS)
runner_libs = librunner.a libclgauge-kit.a $(OPENCL_LIBS) $(INIH_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS)

bin_PROGRAMS =
plugin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES = librunner.a
librunner_a_SOURCES =
dist_suite_DATA =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES =
TESTS =
EXTRA_DIST = LICENSE README.md autogen.sh quickstart

# Embeds any file in C:  static const unsigned char text[] = {
#                        #include "FILE.inc"
#                        0};
%.inc: %
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

include runner/base/local.mk
include runner/model/local.mk
include runner/config/local.mk
include runner/plan/local.mk
include runner/exec/local.mk
include runner/host/local.mk
include runner/report/local.mk
include runner/cli/local.mk
include kernels/local.mk
include plugins/kit/local.mk
include plugins/kit/sdk.mk
include plugins/local.mk
include conf/local.mk
include batch/local.mk
include docs/local.mk
include tests/local.mk
