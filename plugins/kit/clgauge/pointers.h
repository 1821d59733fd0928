/* Ready-made tests for commands that copy and fill by address, as those of SVM and USM do. */
#ifndef CLGAUGE_POINTERS_H
#define CLGAUGE_POINTERS_H

#include <clgauge/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cg_pointer_api {
    cg_command copy, fill;
    const cg_allocator *const *kinds; /* by src_kind and dst_kind; NULL is plain host memory */
    /* Called first in each case. It may skip the case, and returns the commands' `data`. */
    void *(*prepare)(cg_case *c);
} cg_pointer_api;

/* For the macros below. A test that declares src_kind copies, and any other fills. */
typedef enum cg_pointer_use {
    CG_POINTER_CHECK,
    CG_POINTER_REFUSE,
    CG_POINTER_MEASURE
} cg_pointer_use;
void cg_pointer_test(cg_case *c, const cg_pointer_api *api, cg_pointer_use use,
                     const cg_param_def *copy_params, const cg_param_def *fill_params);
extern const char *const cg_pointer_copy_rules[], *const cg_pointer_fill_rules[];

/* clang-format off */
#define CG_KIND_PARAM(side, names) CG_CHOICE(side "_kind", 0, names, "the kind of memory")
#define CG_KIND_PARAMS(names) CG_KIND_PARAM("src", names), CG_KIND_PARAM("dst", names)
#define CG_FILL_KIND_PARAMS(names) \
    CG_KIND_PARAM("dst", names), CG_NUMBER("pattern", 4, 1, 128, "its bytes: a power of two")
#define CG_LENGTH_PARAM(fallback) CG_BYTES("size", fallback, 1, CG_TIB, "bytes to transfer")
#define CG_OFFSET_PARAM(side) CG_BYTES(side, 0, 0, CG_TIB, "offset")
#define CG_WAIT_PARAM CG_CHOICE("blocking", 0, cg_no_yes, "whether the call waits")
/* One range between two objects, and several at random offsets. */
#define CG_ONE_RANGE_PARAMS \
    CG_LENGTH_PARAM(4096), CG_RANGE_PARAMS("src"), CG_RANGE_PARAMS("dst"), CG_WAIT_PARAM
#define CG_RANDOM_RANGE_PARAMS \
    CG_CHOICE("sizes", 0, cg_sizes_names, \
              "edges: small, near powers of two; random: up to 16 MiB; max: `limit`"), \
    CG_LIMIT_PARAM, CG_NUMBER("copies", 9, 1, 4096, "transfers in the case"), CG_DRAW_PARAM

/* Defines what CG_POINTER_TESTS needs. `names` are the choices for api.kinds, and `own_names`
 * their start: those that the extension allocates, and so can fill. */
#define CG_DEFINE_POINTER_TESTS(api, names, own_names) \
    static const cg_param_def \
        cg_copy_list[] = {CG_KIND_PARAMS(names), CG_ONE_RANGE_PARAMS, CG_SAME_PARAM, CG_END}, \
        cg_random_list[] = {CG_KIND_PARAMS(names), CG_SAME_PARAM, CG_WAIT_PARAM, \
                            CG_RANDOM_RANGE_PARAMS, CG_END}, \
        cg_illegal_list[] = {CG_RULE_PARAM(cg_pointer_copy_rules), CG_KIND_PARAMS(own_names), \
                             CG_END}, \
        cg_timed_list[] = {CG_KIND_PARAMS(names), CG_LENGTH_PARAM(16 * CG_MIB), \
                           CG_OFFSET_PARAM("src"), CG_OFFSET_PARAM("dst"), CG_END}, \
        cg_fill_list[] = {CG_FILL_KIND_PARAMS(own_names), CG_LENGTH_PARAM(4096), \
                          CG_RANGE_PARAMS("dst"), CG_END}, \
        cg_random_fill_list[] = {CG_FILL_KIND_PARAMS(own_names), CG_RANDOM_RANGE_PARAMS, CG_END}, \
        cg_illegal_fill_list[] = {CG_RULE_PARAM(cg_pointer_fill_rules), \
                                  CG_KIND_PARAM("dst", own_names), CG_END}, \
        cg_timed_fill_list[] = {CG_FILL_KIND_PARAMS(own_names), CG_LENGTH_PARAM(16 * CG_MIB), \
                                CG_OFFSET_PARAM("dst"), CG_END}; \
    CG_POINTER_FUNCTION(cg_pointer_check, api, CG_POINTER_CHECK) \
    CG_POINTER_FUNCTION(cg_pointer_refuse, api, CG_POINTER_REFUSE) \
    CG_POINTER_FUNCTION(cg_pointer_measure, api, CG_POINTER_MEASURE)
#define CG_POINTER_FUNCTION(name, api, use) \
    static void name(cg_case *c) { cg_pointer_test(c, &(api), use, cg_copy_list, cg_fill_list); }

/* For CG_PLUGIN. The arguments are the tests' needs: .opencl_version = 200 */
#define CG_POINTER_TESTS(...) \
    CG_TEST("copy", "One copy, as the parameters give it", .run = cg_pointer_check, \
            .params = cg_copy_list, \
            .sweep = "src_kind = all; dst_kind = all; size = 1, 4095, 65537; src = 0, 1; " \
                     "dst = 0, 3", __VA_ARGS__), \
    CG_TEST("random", "Copies at random offsets", .run = cg_pointer_check, \
            .params = cg_random_list, \
            .sweep = "src_kind = all; dst_kind = all; same = no, object; blocking = all; " \
                     "draw = 1..4", __VA_ARGS__), \
    CG_TEST("illegal", "Copies that must be refused", .run = cg_pointer_refuse, \
            .params = cg_illegal_list, .sweep = "rule = all", __VA_ARGS__), \
    CG_TEST("throughput", "The speed of a copy", .run = cg_pointer_measure, \
            .params = cg_timed_list, .sweep = "src_kind = all; dst_kind = all", \
            .flags = CG_TEST_BENCHMARK, __VA_ARGS__), \
    CG_TEST("fill", "One fill, as the parameters give it", .run = cg_pointer_check, \
            .params = cg_fill_list, \
            .sweep = "dst_kind = all; pattern = 1..128*2; size = 128, 65664; dst = 0, 128", \
            __VA_ARGS__), \
    CG_TEST("random_fill", "Fills at random offsets", .run = cg_pointer_check, \
            .params = cg_random_fill_list, \
            .sweep = "dst_kind = all; pattern = 1..128*2; draw = 1..4", __VA_ARGS__), \
    CG_TEST("illegal_fill", "Fills that must be refused", .run = cg_pointer_refuse, \
            .params = cg_illegal_fill_list, .sweep = "rule = all", __VA_ARGS__), \
    CG_TEST("fill_throughput", "The speed of a fill", .run = cg_pointer_measure, \
            .params = cg_timed_fill_list, .sweep = "dst_kind = all", \
            .flags = CG_TEST_BENCHMARK, __VA_ARGS__)
/* clang-format on */

#ifdef __cplusplus
}
#endif
#endif
