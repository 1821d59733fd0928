/* Shared virtual memory: clEnqueueSVMMemcpy, clEnqueueSVMMemFill, clEnqueueSVMMap and its unmap. */
#include <clgauge/kit.h>
#include <string.h>

#define RULE "Shared Virtual Memory"

/* ---- Commands ------------------------------------------------------------------------------ */

static cl_int enqueue_copy(const cg_call *a)
{
    return clEnqueueSVMMemcpy(a->queue, a->blocking, a->dst.pointer, a->src.pointer, a->size,
                              a->wait_count, a->waits, a->event);
}

static cl_int enqueue_fill(const cg_call *a)
{
    return clEnqueueSVMMemFill(a->queue, a->dst.pointer, a->pattern, a->pattern_size, a->size,
                               a->wait_count, a->waits, a->event);
}

/* The host copies while the source (for CL_MAP_READ) or else the destination is mapped. */
static cl_int copy_while_mapped(const cg_call *a)
{
    cl_map_flags flags = *(const cl_map_flags *)a->data;
    void *mapped = flags == CL_MAP_READ ? a->src.pointer : a->dst.pointer;
    cl_event done = NULL;
    cl_int code = clEnqueueSVMMap(a->queue, a->blocking, flags, mapped, a->size, a->wait_count,
                                  a->waits, a->blocking ? NULL : &done);
    if (code == CL_SUCCESS && !a->blocking) {
        code = clWaitForEvents(1, &done);
        clReleaseEvent(done);
    }
    if (code != CL_SUCCESS)
        return code;
    memcpy(a->dst.pointer, a->src.pointer, a->size);
    return clEnqueueSVMUnmap(a->queue, mapped, 0, NULL, a->event);
}

static const cg_command map_command = {"clEnqueueSVMMap", RULE, copy_while_mapped};

/* ---- Memory -------------------------------------------------------------------------------- */

static bool has_svm(cg_case *c, cl_device_svm_capabilities level, const char *title)
{
    cl_device_svm_capabilities levels = 0;
    CG_CALL(c,
            clGetDeviceInfo(c->device, CL_DEVICE_SVM_CAPABILITIES, sizeof levels, &levels, NULL));
    if (cg_device(c)->version / 100 == 2 && !(levels & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) &&
        cg_has_minimums(c))
        cg_fail(c, "an OpenCL 2 device has no SVM",
                "Querying Devices: OpenCL 2.0 to 2.2 require coarse-grained SVM buffers",
                "CL_DEVICE_SVM_CAPABILITIES lacks CL_DEVICE_SVM_COARSE_GRAIN_BUFFER");
    if (!(levels & level))
        cg_skip(c, cg_text(c, "no %s", title), "the device has no %s", title);
    return !c->stopped;
}

static void *allocate(cg_case *c, const cg_allocator *kind, size_t bytes)
{
    if (kind->flags && !has_svm(c, CL_DEVICE_SVM_FINE_GRAIN_BUFFER, "fine-grained SVM"))
        return NULL;
    return clSVMAlloc(c->context, CL_MEM_READ_WRITE | kind->flags, bytes, 0);
}

static void release(cg_case *c, void *address)
{
    clSVMFree(c->context, address);
}

static cl_int by_map(cg_case *c, void *to, const void *from, size_t bytes, bool inwards)
{
    cl_map_flags flags = inwards ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
    return copy_while_mapped(&(cg_call){.queue = c->queue,
                                        .src.pointer = (void *)from,
                                        .dst.pointer = to,
                                        .size = bytes,
                                        .blocking = CL_TRUE,
                                        .data = &flags});
}

static cl_int by_copy(cg_case *c, void *to, const void *from, size_t bytes, bool inwards)
{
    (void)inwards;
    return clEnqueueSVMMemcpy(c->queue, CL_FALSE, to, from, bytes, 0, NULL, NULL);
}

#define SVM(name) .title = name "-grained SVM buffer", .allocate = allocate, .release = release
static const cg_allocator fine = {SVM("fine"), .flags = CL_MEM_SVM_FINE_GRAIN_BUFFER};
/* Copies are checked through maps, and maps through copies. */
static const cg_allocator coarse = {SVM("coarse"), .on_device = true, .transfer = by_map};
static const cg_allocator coarse_to_map = {SVM("coarse"), .on_device = true, .transfer = by_copy};

static const char *const svm_names[] = {"coarse", "fine", NULL};
static const char *const kind_names[] = {"coarse", "fine", "malloc", NULL};
static const cg_allocator *const kinds[] = {&coarse, &fine, NULL};

/* ---- Copies and fills ---------------------------------------------------------------------- */

static void *prepare(cg_case *c)
{
    has_svm(c, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, "SVM");
    return NULL;
}

static const cg_pointer_api svm_api = {.copy = {"clEnqueueSVMMemcpy", RULE, enqueue_copy},
                                       .fill = {"clEnqueueSVMMemFill", RULE, enqueue_fill},
                                       .kinds = kinds,
                                       .prepare = prepare};

CG_DEFINE_POINTER_TESTS(svm_api, kind_names, svm_names)

/* ---- Maps ---------------------------------------------------------------------------------- */

static const char *const map_names[] = {"read", "write", "invalidate", NULL};
static cl_map_flags map_flags[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};

#define KIND_PARAM CG_CHOICE("kind", 0, svm_names, "of the SVM buffer")
#define MAP_PARAMS KIND_PARAM, CG_CHOICE("flag", 0, map_names, "what the map is for")

static const cg_param_def map_params[] = {MAP_PARAMS, CG_ONE_RANGE_PARAMS, CG_END};
static const cg_param_def random_map_params[] = {MAP_PARAMS, CG_WAIT_PARAM, CG_RANDOM_RANGE_PARAMS,
                                                 CG_END};
static const cg_param_def timed_map_params[] = {MAP_PARAMS, CG_LENGTH_PARAM(16 * CG_MIB), CG_END};

static const cg_allocator *kind_to_map(cg_case *c)
{
    prepare(c);
    return kinds[cg_param(c, "kind")] == &coarse ? &coarse_to_map : &fine;
}

static cg_scene map_scene(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    cl_map_flags *flags = &map_flags[cg_param(c, "flag")];
    *(*flags == CL_MAP_READ ? &scene.src_allocator : &scene.dst_allocator) = kind_to_map(c);
    scene.src.type = scene.dst.type = CG_HOST;
    scene.command = &map_command;
    scene.user = flags;
    scene.measure_flags = CG_MEASURE_ANY_PART;
    scene.general = "map";
    scene.general_params = map_params;
    return scene;
}

static void check_map(cg_case *c)
{
    cg_scene scene = map_scene(c);
    cg_play(c, &scene);
}

static void measure_map(cg_case *c)
{
    cg_scene scene = map_scene(c);
    cg_measure_scene(c, &scene);
}

static const char *const map_rules[] = {"null_pointer", "no_bytes", "flags", "null_unmap", NULL};
static const cg_param_def illegal_map_params[] = {CG_RULE_PARAM(map_rules), KIND_PARAM, CG_END};

static void refuse_map(cg_case *c)
{
    enum {
        BYTES = 4096
    };
    static const struct {
        const char *what;
        bool has_pointer, unmaps;
        size_t bytes;
        cl_map_flags flags;
    } calls[] = {{"a NULL pointer", false, false, BYTES, CL_MAP_READ},
                 {"a size of 0", true, false, 0, CL_MAP_READ},
                 {"flags that exclude each other", true, false, BYTES,
                  CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION},
                 {"a NULL pointer", false, true, 0, 0}};
    size_t rule = cg_param(c, "rule");
    cg_shape shape = {.type = CG_HOST, .size = {BYTES}, .allocator = kind_to_map(c)};
    const cg_object *memory = cg_create(c, &shape);
    void *pointer = calls[rule].has_pointer ? memory->host : NULL;
    const cl_event *gate = cg_gate(c);
    if (c->stopped)
        return;
    cl_int code = calls[rule].unmaps ? clEnqueueSVMUnmap(c->queue, pointer, 1, gate, NULL)
                                     : clEnqueueSVMMap(c->queue, CL_FALSE, calls[rule].flags,
                                                       pointer, calls[rule].bytes, 1, gate, NULL);
    const char *function = calls[rule].unmaps ? "clEnqueueSVMUnmap" : "clEnqueueSVMMap";
    cg_refused(c, code, function, calls[rule].what,
               cg_text(c, RULE ": the error codes of %s", function), CL_INVALID_VALUE, 0);
}

#define NEEDS .opencl_version = 200

CG_PLUGIN(
    "svm_copy", "Copies, fills and maps of shared virtual memory (OpenCL 2.0)",
    CG_POINTER_TESTS(NEEDS),
    CG_TEST("map", "One map, through which the host reads or writes", .run = check_map,
            .params = map_params,
            .sweep = "kind = all; flag = all; size = 1, 65537; src = 0, 1; dst = 0, 3", NEEDS),
    CG_TEST("random_map", "Maps at random offsets", .run = check_map, .params = random_map_params,
            .sweep = "kind = all; flag = all; blocking = all; draw = 1..4", NEEDS),
    CG_TEST("illegal_map", "Maps that must be refused", .run = refuse_map,
            .params = illegal_map_params, .sweep = "rule = all", NEEDS),
    CG_TEST("map_throughput", "The speed of a map, the host's memcpy and the unmap",
            .run = measure_map, .params = timed_map_params,
            .sweep = "kind = all; flag = read, invalidate", .flags = CG_TEST_BENCHMARK, NEEDS))
