#ifndef HOST_TRANSFER_ILLEGAL_CREATION_H
#define HOST_TRANSFER_ILLEGAL_CREATION_H

#include <clgauge/kit.h>

extern const cg_param_def illegal_buffer_params[], illegal_sub_buffer_params[],
    illegal_image_params[];
void refuse_buffer(cg_case *c);
void refuse_sub_buffer(cg_case *c);
void refuse_image(cg_case *c);

#endif
