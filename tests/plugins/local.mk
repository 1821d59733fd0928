check_PROGRAMS += %D%/unruly.so
tests_plugins_unruly_so_SOURCES = %D%/unruly.c
tests_plugins_unruly_so_LDFLAGS = $(plugin_link_flags)

check_PROGRAMS += %D%/loading/unloadable.so
tests_plugins_loading_unloadable_so_SOURCES = %D%/loading/unloadable.c
tests_plugins_loading_unloadable_so_LDFLAGS = $(plugin_link_flags)

check_PROGRAMS += %D%/chains/relay.so
tests_plugins_chains_relay_so_SOURCES = %D%/chains/relay.c
tests_plugins_chains_relay_so_LDFLAGS = $(plugin_link_flags)
tests_plugins_chains_relay_so_LDADD = $(plugin_libs)

EXTRA_DIST += %D%/unruly.sh %D%/planted.sh

TESTS += %D%/leeway.sh %D%/skips.sh
EXTRA_DIST += %D%/leeway.sh %D%/skips.sh

TESTS += %D%/pixels.sh
EXTRA_DIST += %D%/pixels.sh
EXTRA_DIST += %D%/host_transfer.sh
TESTS += %D%/host_transfer.sh
TESTS += %D%/copies.sh
EXTRA_DIST += %D%/faults.sh %D%/copies.sh
TESTS += %D%/known_bugs.sh
EXTRA_DIST += %D%/known_bugs.sh
