# Part of every build, which so fails if the layout of ABI 1.0 changes.
noinst_LIBRARIES += %D%/liblayout.a
%C%_liblayout_a_SOURCES = %D%/layout.c
BUILT_SOURCES += %D%/frozen.inc
CLEANFILES += %D%/frozen.inc
%D%/frozen.inc: %D%/1.0/plugin.h Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -E -e 's/\<(CG_|CLGAUGE_|clgauge_)/old_\1/g' \
		-e 's/(struct|enum) (cg_[a-z_]+) \{/\1 old_\2 {/; s/^\} cg_/} old_cg_/' $< >$@

check_PROGRAMS += %D%/frozen.so %D%/variants/variant.so
%C%_frozen_so_SOURCES = %D%/frozen.c %D%/1.0/plugin.h
%C%_frozen_so_LDFLAGS = $(plugin_link_flags)
%C%_frozen_so_LDADD = $(OPENCL_LIBS)
%C%_variants_variant_so_SOURCES = %D%/variants/variant.c
%C%_variants_variant_so_LDFLAGS = $(plugin_link_flags)

abi_scripts = %D%/extensions.sh %D%/sdk.sh %D%/versions.sh
TESTS += $(abi_scripts)
EXTRA_DIST += $(abi_scripts) %D%/installed.sh %D%/strict.cpp
