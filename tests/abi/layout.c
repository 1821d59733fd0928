/* Does not compile if the ABI differs from 1.0 other than by additions. In frozen.inc, which is
 * made from the frozen header, each struct, enum and constant is defined with old_ before its name.
 */
#include <clgauge/plugin.h>

#include "tests/abi/frozen.inc"

#define MEMBER(type, name) (((type *)0)->name)
#define FIELD(type, name) \
    _Static_assert(offsetof(type, name) == offsetof(struct old_##type, name) && \
                       __builtin_types_compatible_p(__typeof__(MEMBER(type, name)), \
                                                    __typeof__(MEMBER(struct old_##type, name))), \
                   "plugin ABI 1.0 is broken: " #type "." #name " moved or changed its type")
#define VALUE(name) \
    _Static_assert((uint64_t)(name) == (uint64_t)old_##name, \
                   "plugin ABI 1.0 is broken: " #name " changed")

/* clang-format off */
FIELD(cg_param_def, size); FIELD(cg_param_def, name); FIELD(cg_param_def, help);
FIELD(cg_param_def, kind); FIELD(cg_param_def, fallback); FIELD(cg_param_def, min);
FIELD(cg_param_def, max); FIELD(cg_param_def, choices);

FIELD(cg_test, size); FIELD(cg_test, name); FIELD(cg_test, help); FIELD(cg_test, run);
FIELD(cg_test, params); FIELD(cg_test, sweep); FIELD(cg_test, flags);
FIELD(cg_test, opencl_version); FIELD(cg_test, extensions); FIELD(cg_test, queue_properties);
FIELD(cg_test, context_properties);

FIELD(cg_plugin, size); FIELD(cg_plugin, abi_major); FIELD(cg_plugin, abi_minor);
FIELD(cg_plugin, needs_minor); FIELD(cg_plugin, name); FIELD(cg_plugin, help);
FIELD(cg_plugin, tests);

FIELD(cg_finding, size); FIELD(cg_finding, status); FIELD(cg_finding, cause);
FIELD(cg_finding, rule); FIELD(cg_finding, message); FIELD(cg_finding, picture);

FIELD(cg_bench, size); FIELD(cg_bench, bytes); FIELD(cg_bench, working_set); FIELD(cg_bench, flags);
FIELD(cg_bench, commands); FIELD(cg_bench, queues); FIELD(cg_bench, data); FIELD(cg_bench, enqueue);
FIELD(cg_bench, reset); FIELD(cg_bench, verify);

FIELD(cg_host, size); FIELD(cg_host, param); FIELD(cg_host, report); FIELD(cg_host, checked);
FIELD(cg_host, narrow); FIELD(cg_host, metric); FIELD(cg_host, measure); FIELD(cg_host, abandon);
FIELD(cg_host, defer); FIELD(cg_host, reserve); FIELD(cg_host, allocate); FIELD(cg_host, queue);
FIELD(cg_host, hold); FIELD(cg_host, kernel); FIELD(cg_host, state);

FIELD(cg_case, size); FIELD(cg_case, host); FIELD(cg_case, id); FIELD(cg_case, seed);
FIELD(cg_case, platform); FIELD(cg_case, device); FIELD(cg_case, context); FIELD(cg_case, queue);
FIELD(cg_case, queue_properties); FIELD(cg_case, memory_budget); FIELD(cg_case, flags);
FIELD(cg_case, stopped); FIELD(cg_case, kit);

VALUE(CG_ABI_MAJOR); VALUE(CG_PARAM_NUMBER); VALUE(CG_PARAM_BYTES); VALUE(CG_PARAM_CHOICE);
VALUE(CG_PARAM_FORMAT); VALUE(CG_UNSET); VALUE(CG_MAX_PARAMS); VALUE(CG_TEST_BENCHMARK);
VALUE(CG_TEST_NEEDS_IMAGES); VALUE(CG_PASS); VALUE(CG_WARN); VALUE(CG_SKIP); VALUE(CG_ERROR);
VALUE(CG_FAIL); VALUE(CG_BENCH_LATENCY_ONLY); VALUE(CG_BENCH_WALL_CLOCK); VALUE(CG_BENCH_ON_DEVICE);
VALUE(CG_MEMORY_ZEROED); VALUE(CG_MEMORY_PAGEABLE); VALUE(CG_MEMORY_PINNED); VALUE(CG_CASE_TRACED);
VALUE(CG_CASE_VERIFY_ON_HOST); VALUE(CG_CASE_VERIFY_ON_DEVICE); VALUE(CG_CASE_BENCHMARK);
VALUE(CG_BENCH_WRITE_ONLY);
/* clang-format on */
