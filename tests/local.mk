# Every test prints TAP. NAME.test is a cmocka program, NAME.sh a script that uses tests/lib.sh.
TEST_EXTENSIONS = .test .sh
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP BUILD='$(abs_builddir)' CC='$(CC)';
unit_libs = $(runner_libs) $(CMOCKA_LIBS)
EXTRA_DIST += tests/lib.sh tests/faults.tsv

# The longest test starts first, so that the others run beside it.
TESTS += tests/plugins/faults.sh

include tests/unit/local.mk
include tests/fuzz/text.mk
include tests/cli/local.mk
include tests/abi/local.mk
include tests/docs/local.mk
include tests/layers/local.mk
include tests/layers/modest/local.mk
include tests/layers/trace/local.mk
include tests/bench/local.mk
include tests/plugins/local.mk

clean-local:
	rm -rf tests/kernel-cache
