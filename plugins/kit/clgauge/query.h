/* Questions to OpenCL whose answers vary in length. They need no case, so the runner asks them
 * too. Each answer is the caller's to free, and is NULL if the driver gave none. */
#ifndef CLGAUGE_QUERY_H
#define CLGAUGE_QUERY_H

#include <clgauge/format.h>

#ifdef __cplusplus
extern "C" {
#endif

char *cg_query_device_text(cl_device_id device, cl_device_info what);
/* The formats that cg_format_pixel knows, ended by 0. */
cg_format *cg_query_formats(cl_context context, cl_mem_object_type type, cl_mem_flags access);
bool cg_formats_have(const cg_format *formats, cg_format wanted);
/* 120 for OpenCL 1.2; 0 if the device does not say. */
unsigned cg_query_version(cl_device_id device);
/* Whether the first `length` characters of `word` are a word of a list separated by spaces. */
bool cg_list_has(const char *list, const char *word, size_t length);

#ifdef __cplusplus
}
#endif
#endif
