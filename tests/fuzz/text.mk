
# Parsers of text. `make check` runs each as a seeded property test. For libFuzzer:
#   ../configure CC=clang CFLAGS='-g -O1 -fsanitize=fuzzer-no-link,address,undefined'
#   make tests/fuzz/suite.fuzz && tests/fuzz/suite.fuzz -max_total_time=60
text_target = %D%/text_target.c %D%/text_target.h
check_PROGRAMS += %D%/sweep.test
TESTS += %D%/sweep.test
%C%_sweep_test_SOURCES = %D%/sweep.c %D%/text_seeded.c $(text_target)
%C%_sweep_test_LDADD = $(sample_libs)
check_PROGRAMS += %D%/case_id.test
TESTS += %D%/case_id.test
%C%_case_id_test_SOURCES = %D%/case_id.c %D%/text_seeded.c $(text_target)
%C%_case_id_test_LDADD = $(sample_libs)
check_PROGRAMS += %D%/expectation_file.test
TESTS += %D%/expectation_file.test
%C%_expectation_file_test_SOURCES = %D%/expectation_file.c %D%/text_seeded.c $(text_target)
%C%_expectation_file_test_LDADD = $(sample_libs)
check_PROGRAMS += %D%/suite.test
TESTS += %D%/suite.test
%C%_suite_test_SOURCES = %D%/suite.c %D%/text_seeded.c $(text_target)
%C%_suite_test_LDADD = $(sample_libs)
check_PROGRAMS += %D%/results.test
TESTS += %D%/results.test
%C%_results_test_SOURCES = %D%/results.c %D%/text_seeded.c $(text_target)
%C%_results_test_LDADD = $(sample_libs)
%D%/%.fuzz: %D%/%.$(OBJEXT) %D%/text_target.$(OBJEXT) tests/unit/libsamples.a librunner.a libclgauge-kit.a
	$(AM_V_CCLD)$(LINK) -fsanitize=fuzzer $^ $(runner_libs) $(LIBS)
