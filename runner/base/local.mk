librunner_a_SOURCES += %D%/alloc.c %D%/alloc.h %D%/clock.h %D%/exit_status.h %D%/hash.h \
	%D%/text.c %D%/text.h
librunner_a_SOURCES += %D%/paths.h %D%/string_list.c %D%/string_list.h
librunner_a_SOURCES += %D%/nearest.c %D%/nearest.h %D%/paths.c

BUILT_SOURCES += folders.inc
CLEANFILES += folders.inc
%D%/paths.$(OBJEXT): folders.inc
folders.inc: Makefile
	$(AM_V_GEN)printf '#define FOLDER_%s "%s"\n' BIN '$(bindir)' PLUGINS '$(plugindir)' \
		SUITES '$(suitedir)' SOURCE '$(srcdir)' PKG_CONFIG '$(pkgconfigdir)' >$@
librunner_a_SOURCES += %D%/hash_set.c %D%/hash_set.h
librunner_a_SOURCES += %D%/icd_files.c %D%/icd_files.h
librunner_a_SOURCES += %D%/build_id.c %D%/build_id.h
librunner_a_SOURCES += %D%/footprint.c %D%/footprint.h
