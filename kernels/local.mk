embedded = %D%/model.h %D%/copy.cl %D%/copy_pixels.cl %D%/image_to_buffer.cl %D%/read_image.cl \
	%D%/verify.cl %D%/write_image.cl
EXTRA_DIST += $(embedded)
BUILT_SOURCES += $(embedded:=.inc)
CLEANFILES += %D%/*.inc
