librunner_a_SOURCES += %D%/entry.c %D%/entry.h %D%/ini_file.c %D%/ini_file.h \
	%D%/installed.c %D%/installed.h %D%/option_parsers.c %D%/option_parsers.h \
	%D%/option_table.c %D%/option_table.h %D%/option_values.c %D%/settings.h \
	%D%/suite.c %D%/suite.h %D%/suite_files.c %D%/suite_files.h %D%/suite_json.c \
	%D%/words.c %D%/words.h
