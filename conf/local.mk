dist_suite_DATA += %D%/cts-default.ini %D%/cts-small.ini %D%/quick.ini
conformancedir = $(suitedir)/conformance
dist_suite_DATA += %D%/conformance.ini
dist_conformance_DATA = %D%/conformance/buffer_copy.ini %D%/conformance/image_copy.ini \
	%D%/conformance/image2d_array.ini
dist_conformance_DATA += %D%/conformance/events.ini
dist_suite_DATA += %D%/extensions.ini
dist_suite_DATA += %D%/cts-copy.ini
dist_conformance_DATA += %D%/conformance/host_transfer.ini
dist_suite_DATA += %D%/cts-read-write.ini
dist_suite_DATA += %D%/pocl.expect %D%/rusticl.expect %D%/intel.expect %D%/oclgrind.expect \
	%D%/nvidia.expect
dist_conformance_DATA += %D%/conformance/r8_read.ini %D%/conformance/fill.ini
dist_suite_DATA += %D%/cts-fill.ini
dist_suite_DATA += %D%/bench.ini
