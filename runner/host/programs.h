/* OpenCL C programs, built once per worker. */
#ifndef HOST_PROGRAMS_H
#define HOST_PROGRAMS_H

#include "host/workspace.h"

/* The error holds the build log. A build that failed is not tried again. */
cl_kernel programs_kernel(workspace *space, const char *source, const char *options,
                          const char *name, char **error);
void programs_release(workspace *space);

#endif
