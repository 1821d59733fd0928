dist_bin_SCRIPTS = %D%/clgauge-slurm %D%/clgauge-slurm-task
exampledir = $(docdir)/examples
dist_example_DATA = %D%/github-actions.yml %D%/gitlab-ci.yml
