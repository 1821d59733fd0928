check_PROGRAMS += %D%/unruly.so
tests_plugins_unruly_so_SOURCES = %D%/unruly.c
tests_plugins_unruly_so_LDFLAGS = $(plugin_link_flags)

check_PROGRAMS += %D%/loading/unloadable.so
tests_plugins_loading_unloadable_so_SOURCES = %D%/loading/unloadable.c
tests_plugins_loading_unloadable_so_LDFLAGS = $(plugin_link_flags)

EXTRA_DIST += %D%/unruly.sh

TESTS += %D%/pixels.sh
EXTRA_DIST += %D%/pixels.sh
EXTRA_DIST += %D%/host_transfer.sh
TESTS += %D%/host_transfer.sh
TESTS += %D%/copies.sh
EXTRA_DIST += %D%/faults.sh %D%/copies.sh
TESTS += %D%/known_bugs.sh
EXTRA_DIST += %D%/known_bugs.sh
