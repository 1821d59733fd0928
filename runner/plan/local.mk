librunner_a_SOURCES += %D%/axis.c %D%/axis.h %D%/case_stream.c \
	%D%/expectation_file.c %D%/expectation_file.h %D%/expectations.c %D%/expectations.h \
	%D%/grid.c %D%/grid.h %D%/id_pattern.c %D%/id_pattern.h %D%/job_plan.c %D%/job_plan.h \
	%D%/plan.c %D%/plan.h %D%/slips.c %D%/slips.h
