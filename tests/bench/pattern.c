/* How fast data are generated and checked, beside memcpy, on a block that no cache holds.
 *
 *     make -C build tests/bench/pattern && build/tests/bench/pattern */
#include "pattern.h"

#include "base/alloc.h"
#include "base/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES = 512 << 20,
    ROUNDS = 9
};

int main(void)
{
    static const char *const names[] = {"generate", "memcpy", "check"};
    unsigned char *first = xcalloc(BYTES, 1), *second = xcalloc(BYTES, 1);
    double best[] = {INFINITY, INFINITY, INFINITY};
    bool right = true;
    for (uint64_t key = 0; key < ROUNDS; key++)
        for (size_t task = 0; task < COUNT_OF(best); task++) {
            double start = clock_seconds();
            if (task == 0)
                cg_pattern_write(key, 0, first, BYTES);
            else if (task == 1)
                memcpy(second, first, BYTES);
            else
                right &= cg_pattern_matches(key, 0, second, BYTES);
            best[task] = fmin(best[task], clock_seconds() - start);
        }
    for (size_t task = 0; task < COUNT_OF(best) && right; task++)
        printf("%-9s %5.1f GB/s  %3.0f%% of memcpy\n", names[task], BYTES / best[task] / 1e9,
               100 * best[1] / best[task]);
    free(first);
    free(second);
    return !right;
}
