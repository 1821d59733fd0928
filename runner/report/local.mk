librunner_a_SOURCES += \
	%D%/advice.c %D%/advice.h %D%/codec.h %D%/comparison.c %D%/comparison.h \
	%D%/comparison_text.c %D%/csv.c %D%/decode.c %D%/digest.c %D%/digest.h %D%/digest_data.h \
	%D%/encode.c %D%/figures.c %D%/figures.h %D%/format.c %D%/format.h %D%/format_grid.c \
	%D%/format_grid.h %D%/groups.c %D%/groups.h %D%/html.c %D%/id_text.c %D%/id_text.h \
	%D%/gaps.c %D%/gaps.h %D%/input.c %D%/input.h \
	%D%/junit.c %D%/lookup.h %D%/markup.c %D%/markup.h %D%/outliers.c %D%/outliers.h \
	%D%/progress.c %D%/progress.h %D%/reader.c %D%/reader.h %D%/record.h %D%/speed_changes.c \
	%D%/speed_changes.h %D%/statistics.c %D%/statistics.h %D%/summary.c %D%/summary.h \
	%D%/summary_figures.c %D%/summary_figures.h %D%/tap.c %D%/terminal.c %D%/terminal.h \
	%D%/units.c %D%/units.h %D%/verdict.c %D%/verdict.h %D%/writer.c %D%/writer.h

page_files = %D%/page/page.css %D%/page/common.js %D%/page/findings.js %D%/page/speed.js \
	%D%/page/page.js
EXTRA_DIST += $(page_files)
BUILT_SOURCES += $(page_files:=.inc)
CLEANFILES += $(page_files:=.inc)

# Comparing two runs.
librunner_a_SOURCES += %D%/rank_test.c %D%/rank_test.h %D%/speed_changes_text.c \
	%D%/speed_changes_text.h %D%/verdict_changes.c %D%/verdict_changes.h
