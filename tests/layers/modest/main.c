/* modest.so: a layer that gives the device the limits that CLGAUGE_MODEST lists. */
#include "modest.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "CLGAUGE_MODEST"

static const struct {
    const char *name;
    size_t value;
    bool needs_embedded_profile;
} known[LIMIT_COUNT] = {
    [GROUP_SIZE] = {"group_size", 1, false},
    [KERNEL_GROUP_SIZE] = {"kernel_group_size", 1, false},
    [ITEM_SIZES] = {"item_sizes", 1, false},
    [KERNEL_RESOURCES] = {"kernel_resources", 1, true},
    [ALLOCATION] = {"allocation", 1 << 20, true},
    [MEMORY] = {"memory", 4 << 20, true},
    [ALIGNMENT] = {"alignment", 4096, false},
    [DISCRETE] = {"discrete", 1, false},
    [IMAGE_SIZES] = {"image_sizes", 1, true},
    [FORMATS] = {"formats", 1, true},
    [EMBEDDED] = {"embedded", 1, false},
    [NO_INT64] = {"no_int64", 1, true},
    [NO_EXTENSIONS] = {"no_extensions", 1, false},
    [OPENCL_1_2] = {"opencl_1_2", 1, false},
    [IN_ORDER] = {"in_order", 1, false},
    [TIMER] = {"timer", 10000000, false},
    [NO_3D_IMAGES] = {"no_3d_images", 1, true},
    [NO_IMAGES] = {"no_images", 1, false},
    [NO_COMPILER] = {"no_compiler", 1, true},
    [BIG_ENDIAN_DEVICE] = {"big_endian", 1, false},
};

size_t limit[LIMIT_COUNT];

cl_int refuse(enum limit broken, cl_int code)
{
    fprintf(stderr, "modest: refused for %s\n", known[broken].name);
    return code;
}

/* Takes NAME, NAME=NUMBER, or the name of a set. */
static void choose(char *number)
{
    const char *name = strsep(&number, "=");
    size_t first = 0, end = LIMIT_COUNT;
    if (strcmp(name, "small") == 0) {
        end = NO_3D_IMAGES;
    } else if (strcmp(name, "all") != 0) {
        while (strcmp(name, known[first].name) != 0)
            if (++first == LIMIT_COUNT)
                layer_bad_setting(VARIABLE, "no such limit; see docs/test-layers.md");
        end = first + 1;
    }
    for (size_t i = first; i < end; i++)
        limit[i] = number ? strtoull(number, &number, 0) : known[i].value;
    if (number && *number)
        layer_bad_setting(VARIABLE, "a limit's value is a whole number");
}

void layer_install(cl_icd_dispatch *calls)
{
    const char *given = getenv(VARIABLE);
    char *list = xstrdup(given ? given : "");
    for (char *rest = list; rest;)
        choose(strsep(&rest, ","));
    free(list);
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        limit[EMBEDDED] |= limit[i] && known[i].needs_embedded_profile;
    limit[OPENCL_1_2] |= limit[NO_3D_IMAGES]; /* later versions require them */
    if (limit[MEMORY] && !limit[ALLOCATION])
        limit[ALLOCATION] = limit[MEMORY];

    device_install(calls);
    memory_install(calls);
    programs_install(calls);
    launches_install(calls);
    queues_install(calls);
    if (limit[OPENCL_1_2]) {
        colours_install(calls);
        later_versions_install(calls);
    }
}
