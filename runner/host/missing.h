/* The ICD loader passes over a driver or a layer that does not load, without a word. */
#ifndef HOST_MISSING_H
#define HOST_MISSING_H

#include <jansson.h>

/* {"drivers": [...], "layers": [...]}: a sentence for each that is out of view, with the cause.
 * It must be the first call into OpenCL. */
json_t *host_find_missing(void);

#endif
