/* What makes a shared object an OpenCL layer. Each layer defines layer_install. */
#ifndef LAYERS_LAYER_H
#define LAYERS_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdbool.h>

/* The next layer, or the driver. */
extern cl_icd_dispatch driver;

/* Replaces entries of `calls`, which starts as a copy of `driver`. */
void layer_install(cl_icd_dispatch *calls);

/* Answers a clGet*Info call with `size` bytes of `answer`. */
cl_int layer_answer(const void *answer, size_t size, size_t room, void *value, size_t *size_out);
/* Answers clGetDeviceInfo as the driver does, with more extensions: a list that ends with NULL. */
cl_int layer_device_info(const char *const *extensions, cl_device_id device, cl_device_info name,
                         size_t room, void *value, size_t *size_out);
/* Ends a call that returns an object. */
void *layer_return(void *object, cl_int status, cl_int *status_out);
/* Ends the process over a setting that a test got wrong. */
_Noreturn void layer_bad_setting(const char *variable, const char *hint);

#endif
