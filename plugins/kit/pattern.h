/* The test pattern on the host. No range may cross a multiple of PATTERN_PERIOD. */
#ifndef KIT_PATTERN_H
#define KIT_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void cg_pattern_write(uint64_t key, uint64_t position, unsigned char *out, size_t bytes);
bool cg_pattern_matches(uint64_t key, uint64_t position, const unsigned char *found, size_t bytes);
/* The position, within the first period, at which the pattern holds this word. */
uint64_t cg_pattern_position(uint64_t key, uint32_t word);
/* A pattern of the values that random bits rarely hit, as halves, floats and integers. */
void cg_pattern_write_special(uint64_t key, uint64_t position, unsigned char *out, size_t bytes);

#endif
