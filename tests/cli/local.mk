EXTRA_DIST += tests/data/results.jq
running_scripts = %D%/batch.sh %D%/dead_device.sh %D%/finding.sh %D%/run.sh \
	%D%/stopping.sh %D%/triage.sh
TESTS += $(running_scripts)
EXTRA_DIST += $(running_scripts)
report_scripts = %D%/compare.sh %D%/compare_speeds.sh \
	%D%/report_formats.sh %D%/report_page.sh %D%/results_file.sh %D%/summary.sh
TESTS += $(report_scripts)
EXTRA_DIST += $(report_scripts) tests/data/format-1.jsonl tests/data/junit.xsd tests/data/results.sh
EXTRA_DIST += $(running_scripts) %D%/slurm_cluster.sh
TESTS += %D%/benchmarks.sh
EXTRA_DIST += %D%/benchmarks.sh
TESTS += %D%/limits.sh %D%/quickstart.sh %D%/unchecked.sh
EXTRA_DIST += %D%/limits.sh %D%/quickstart.sh %D%/unchecked.sh
TESTS += %D%/missing_drivers.sh
EXTRA_DIST += %D%/missing_drivers.sh
check_PROGRAMS += %D%/mute_driver.so
%C%_mute_driver_so_SOURCES = %D%/mute_driver.c
%C%_mute_driver_so_CFLAGS = $(AM_CFLAGS) -Wno-unused-parameter
%C%_mute_driver_so_LDFLAGS = $(plugin_link_flags)
check_PROGRAMS += %D%/careless/careless.so
%C%_careless_careless_so_SOURCES = %D%/careless/careless.c
%C%_careless_careless_so_LDFLAGS = $(plugin_link_flags)
%C%_careless_careless_so_LDADD = $(plugin_libs)
TESTS += %D%/out_of_memory.sh
EXTRA_DIST += %D%/out_of_memory.sh
