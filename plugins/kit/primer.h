/* Transfers that prepare for a timed one. They use the same command on the same memory, and so
 * leave the caches and the driver as it would itself, but they write other data. */
#ifndef KIT_PRIMER_H
#define KIT_PRIMER_H

#include <clgauge/copy.h>

#define MOST_PRIMERS 2

/* Returns how many there are. Together they write the copy's whole region, and nothing else. */
size_t cg_make_primers(cg_case *c, const cg_copy *timed, cg_copy primers[MOST_PRIMERS]);

#endif
