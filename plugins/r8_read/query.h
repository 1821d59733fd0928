/* The image query functions of OpenCL C. */
#ifndef R8_READ_QUERY_H
#define R8_READ_QUERY_H

#include <clgauge/kit.h>

void query_in_kernel(cg_case *c, const cg_object *image);

#endif
