/* Tells one build of a program or library from another, without reading all of it. */
#ifndef BASE_BUILD_ID_H
#define BASE_BUILD_ID_H

#include <stdint.h>

/* A hash of the file's size and its GNU build id, or its time of modification if it has none.
 * 0 if it is no plain file that can be read. */
uint64_t build_id_of(const char *path);

#endif
