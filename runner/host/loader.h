/* The parts of a loaded plugin that only a worker can use. */
#ifndef HOST_LOADER_H
#define HOST_LOADER_H

#include "model/catalog.h"

typedef struct loaded_test {
    cg_test declared;                     /* at this host's size */
    uint64_t param_hashes[CG_MAX_PARAMS]; /* of the names, since tests look many up per case */
} loaded_test;

/* `test` is one of host_plugins(). */
const loaded_test *loader_test(const test_info *test);

#endif
