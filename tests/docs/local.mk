TESTS += %D%/examples.sh
EXTRA_DIST += %D%/examples.sh
