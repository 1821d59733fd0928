# The worker's side.
librunner_a_SOURCES += %D%/capture.c %D%/capture.h %D%/probe.c %D%/probe.h %D%/protocol.c \
	%D%/protocol.h %D%/worker.c %D%/worker.h
# The supervisor's side.
librunner_a_SOURCES += %D%/discovery.c %D%/discovery.h %D%/driver.c %D%/driver.h %D%/failures.c \
	%D%/failures.h %D%/journal.c %D%/journal.h %D%/pool.c %D%/pool.h %D%/process.c %D%/process.h \
	%D%/resources.c %D%/resources.h %D%/schedule.c %D%/schedule.h %D%/seat.c %D%/seat.h \
	%D%/shrink.c %D%/shrink.h %D%/supervisor.c %D%/supervisor.h %D%/target.c %D%/target.h \
	%D%/task.c %D%/task.h %D%/triage.c %D%/triage.h %D%/watch.c %D%/watch.h
librunner_a_SOURCES += %D%/heading.c %D%/heading.h %D%/machine.c %D%/machine.h \
	%D%/requests.c %D%/requests.h
# Benchmarks.
librunner_a_SOURCES += %D%/interference.c %D%/interference.h %D%/merge.c %D%/merge.h \
	%D%/rounds.c %D%/rounds.h
