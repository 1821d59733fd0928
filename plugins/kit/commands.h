#ifndef KIT_COMMANDS_H
#define KIT_COMMANDS_H

#include <clgauge/copy.h>

/* The arrays that a cg_call points into. */
typedef struct call_numbers {
    size_t src_origin[4], dst_origin[4], region[3];
} call_numbers;

cg_call cg_spell(cl_command_queue queue, const cg_copy *copy, call_numbers *numbers);

#endif
