librunner_a_SOURCES += %D%/catalog.c %D%/catalog.h %D%/device_info.c %D%/device_info.h
librunner_a_SOURCES += %D%/result.c %D%/result.h %D%/verify_mode.h
librunner_a_SOURCES += %D%/case_id.c %D%/case_id.h %D%/value.c %D%/value.h
librunner_a_SOURCES += %D%/causes.h
