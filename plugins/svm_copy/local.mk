plugin_PROGRAMS += plugins/svm_copy.so
plugins_svm_copy_so_SOURCES = %D%/plugin.c
plugins_svm_copy_so_LDFLAGS = $(plugin_link_flags)
plugins_svm_copy_so_LDADD = $(plugin_libs)
