EXTRA_DIST += %D%
dist_man_MANS += %D%/clgauge.1 %D%/clgauge-slurm.1 %D%/clgauge-plugin.3 %D%/clgauge.ini.5
doc_DATA = NEWS $(wildcard $(srcdir)/%D%/*.md)
plugindocdir = $(docdir)/plugins
plugindoc_DATA = $(wildcard $(srcdir)/%D%/plugins/*.md)
