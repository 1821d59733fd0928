AC_PREREQ([2.69])
AC_INIT([clgauge], [1.1.0])
AC_CONFIG_SRCDIR([runner/include/clgauge/plugin.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects no-define tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR
AC_PROG_RANLIB
CLGAUGE_WARNINGS

PKG_CHECK_MODULES([OPENCL], [OpenCL])
PKG_CHECK_MODULES([INIH], [inih])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.12])
PKG_CHECK_MODULES([ZLIB], [zlib >= 1.2.9])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka is missing: clgauge builds, but "make check" will not])])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([sqrt], [m])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
