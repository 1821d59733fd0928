#ifndef EXEC_PROBE_H
#define EXEC_PROBE_H

#include <stdbool.h>

/* Writes a word to the device and reads it back, to tell a dead device from cases that hang or
 * crash for reasons of their own. It calls OpenCL, so only a worker may. */
bool probe_device(unsigned platform_index, unsigned device_index, char **error);

#endif
