librunner_a_SOURCES += %D%/options.h
librunner_a_SOURCES += %D%/options.c
bin_PROGRAMS += clgauge
clgauge_SOURCES = %D%/main.c %D%/commands.def
clgauge_LDADD = $(runner_libs)
clgauge_SOURCES += %D%/names.c

completiondir = $(datadir)/bash-completion/completions
completion_DATA = %D%/completion/clgauge
EXTRA_DIST += $(completion_DATA)
clgauge_SOURCES += %D%/expect.c
librunner_a_SOURCES += %D%/baseline.c %D%/baseline.h
clgauge_SOURCES += %D%/report.c %D%/compare.c
clgauge_SOURCES += %D%/devices.c %D%/list.c %D%/plugins.c %D%/run.c %D%/selection.c \
	%D%/selection.h %D%/worker.c

clgauge_SOURCES += %D%/new_plugin.c
templates = %D%/template/plugin.c %D%/template/plugin.ini %D%/template/plugin.make
EXTRA_DIST += $(templates)
BUILT_SOURCES += $(templates:=.inc)
CLEANFILES += $(templates:=.inc)
