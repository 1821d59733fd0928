EXTRA_DIST += %D%/overhead.sh
EXTRA_DIST += %D%/compare.sh %D%/reports.sh
EXTRA_DIST += %D%/cts.sh
EXTRA_PROGRAMS += %D%/pattern
%C%_pattern_SOURCES = %D%/pattern.c
%C%_pattern_LDADD = $(runner_libs)
EXTRA_DIST += %D%/accuracy.sh %D%/bare_copy.c %D%/clpeak.sh
