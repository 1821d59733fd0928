
# Config and plan.
check_LIBRARIES = %D%/libsamples.a
%C%_libsamples_a_SOURCES = %D%/sample_plugins.c %D%/sample_plugins.h %D%/scratch.c %D%/scratch.h
sample_libs = %D%/libsamples.a $(unit_libs)
check_PROGRAMS += %D%/sweeps.test %D%/suites.test %D%/expectations.test
TESTS += %D%/sweeps.test %D%/suites.test %D%/expectations.test
%C%_sweeps_test_SOURCES = %D%/sweeps.c
%C%_sweeps_test_LDADD = $(sample_libs)
%C%_suites_test_SOURCES = %D%/suites.c
%C%_suites_test_LDADD = $(sample_libs)
%C%_expectations_test_SOURCES = %D%/expectations.c
%C%_expectations_test_LDADD = $(sample_libs)
check_PROGRAMS += %D%/exec.test
TESTS += %D%/exec.test
tests_unit_exec_test_SOURCES = %D%/exec.c
tests_unit_exec_test_LDADD = $(unit_libs)
check_PROGRAMS += %D%/model.test
TESTS += %D%/model.test
%C%_model_test_SOURCES = %D%/model.c
%C%_model_test_LDADD = $(unit_libs)
check_PROGRAMS += %D%/samples.test
TESTS += %D%/samples.test
%C%_samples_test_SOURCES = %D%/samples.c
%C%_samples_test_LDADD = $(unit_libs)

# The kit's colours.
check_PROGRAMS += %D%/colour.test
TESTS += %D%/colour.test
%C%_colour_test_SOURCES = %D%/colour.c
%C%_colour_test_LDADD = $(unit_libs)
