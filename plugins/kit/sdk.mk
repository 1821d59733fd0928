# What pkg-config tells a plugin's build. In the build folder it prefers the -uninstalled file.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = clgauge.pc
noinst_DATA = clgauge-uninstalled.pc
dist_pkgdata_DATA = %D%/exports.map
EXTRA_DIST += %D%/clgauge.pc.in
CLEANFILES += clgauge.pc clgauge-uninstalled.pc

from_pc = $$(realpath -sm --relative-to='$(pkgconfigdir)' '$(1)')
from_build = $$(realpath --relative-to=. '$(srcdir)/$(1)')

clgauge.pc: %D%/clgauge.pc.in Makefile
	$(AM_V_GEN)sed -e "s|[@]LIB@|$(call from_pc,$(libdir))|" \
		-e "s|[@]INCLUDE@|$(call from_pc,$(includedir))|" \
		-e "s|[@]PLUGINS@|$(call from_pc,$(plugindir))|" \
		-e "s|[@]EXPORTS@|$(call from_pc,$(pkgdatadir)/exports.map)|" \
		-e 's|[@]VERSION@|$(VERSION)|; s|[@]MORE_CFLAGS@||' $< >$@

clgauge-uninstalled.pc: %D%/clgauge.pc.in Makefile
	$(AM_V_GEN)sed -e "s|[@]INCLUDE@|$(call from_build,runner/include)|" \
		-e "s|[@]EXPORTS@|$(call from_build,%D%/exports.map)|" \
		-e "s|[@]MORE_CFLAGS@| -I\$${pcfiledir}/$(call from_build,%D%)|" \
		-e 's|[@]LIB@|.|; s|[@]PLUGINS@|plugins|; s|[@]VERSION@|$(VERSION)|' $< >$@
