librunner_a_SOURCES += %D%/descriptor.c %D%/descriptor.h %D%/devices.c \
	%D%/devices.h %D%/host.h %D%/loader.c %D%/loader.h %D%/pinned.c %D%/pinned.h %D%/programs.c \
	%D%/programs.h %D%/resources.c %D%/samples.c %D%/samples.h %D%/scope.h %D%/session.c \
	%D%/timestamps.c %D%/timestamps.h %D%/timing.c %D%/verdict.c %D%/workspace.c %D%/workspace.h
librunner_a_SOURCES += %D%/kept_memory.c %D%/kept_memory.h %D%/missing.c %D%/missing.h
