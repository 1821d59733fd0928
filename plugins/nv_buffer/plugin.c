/* cl_nv_create_buffer: transfers to and from buffers made by clCreateBufferNV. */
#include <clgauge/kit.h>
#include <string.h>

#define EXTENSION "cl_nv_create_buffer"

/* The Khronos headers lack this extension. */
#define LOCATION_HOST_NV (1 << 0)
#define PINNED_NV (1 << 1)
typedef cl_mem(CL_API_CALL *create_fn)(cl_context context, cl_mem_flags flags, cl_bitfield flags_nv,
                                       size_t size, void *host_ptr, cl_int *errcode_ret);

static cl_mem create(cg_case *c, const cg_allocator *kind, cl_mem_flags flags, size_t bytes,
                     void *host_pointer)
{
    create_fn create_buffer = CG_EXTENSION_FUNCTION(c, EXTENSION, create_fn, "clCreateBufferNV");
    if (!create_buffer)
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_mem mem = create_buffer(c->context, flags, kind->flags, bytes, host_pointer, &code);
    CG_OK(c, code, "clCreateBufferNV");
    return mem;
}

static const cg_allocator on_host = {"CL_MEM_LOCATION_HOST_NV buffer", .flags = LOCATION_HOST_NV,
                                     .create = create};
static const cg_allocator pinned = {"CL_MEM_PINNED_NV buffer", .on_device = true,
                                    .flags = PINNED_NV, .create = create};

static const char *const kind_names[] = {"location_host", "pinned", NULL};
static const cg_allocator *const kinds[] = {&on_host, &pinned};

/* What a pinned buffer is for: the host's memcpy, to or from a map. */
static cl_int copy_while_mapped(const cg_call *a)
{
    bool reads = a->src.mem;
    const cg_call_end *buffer = reads ? &a->src : &a->dst;
    cl_int code = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(a->queue, buffer->mem, CL_TRUE,
                                      reads ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION,
                                      buffer->offset, a->size, 0, NULL, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    memcpy(reads ? a->dst.pointer : mapped, reads ? mapped : a->src.pointer, a->size);
    return clEnqueueUnmapMemObject(a->queue, buffer->mem, mapped, 0, NULL, a->event);
}

static const cg_command map_command = {"clEnqueueMapBuffer", "Mapping Buffer Objects",
                                       copy_while_mapped};

static const char *const route_names[] = {"within", "from_buffer", "to_buffer", "write",
                                          "read",   "map_write",   "map_read",  NULL};
static const struct route {
    cg_type src, dst;
    bool src_is_nv, dst_is_nv;
    const cg_command *command;
} routes[] = {
    {CG_BUFFER, CG_BUFFER, true, true, NULL},       {CG_BUFFER, CG_BUFFER, false, true, NULL},
    {CG_BUFFER, CG_BUFFER, true, false, NULL},      {CG_HOST, CG_BUFFER, false, true, NULL},
    {CG_BUFFER, CG_HOST, true, false, NULL},        {CG_HOST, CG_BUFFER, false, true, &map_command},
    {CG_BUFFER, CG_HOST, true, false, &map_command}};

#define KIND_PARAM CG_CHOICE("kind", 0, kind_names, "the flag given to clCreateBufferNV")
#define ROUTE_PARAMS \
    KIND_PARAM, \
        CG_CHOICE("route", 0, route_names, \
                  "between two such buffers, or between one and a plain buffer or host memory")

static const char *const rules[] = {"past_end", "too_large", "overlap", NULL};

static const cg_param_def copy_params[] = {ROUTE_PARAMS, CG_ONE_RANGE_PARAMS, CG_END};
static const cg_param_def random_params[] = {ROUTE_PARAMS, CG_WAIT_PARAM, CG_RANDOM_RANGE_PARAMS,
                                             CG_END};
static const cg_param_def illegal_params[] = {CG_RULE_PARAM(rules), KIND_PARAM, CG_END};
static const cg_param_def timed_params[] = {ROUTE_PARAMS, CG_LENGTH_PARAM(16 * CG_MIB), CG_END};

static cg_scene scene_of(cg_case *c)
{
    const struct route *route = &routes[cg_param_or(c, "route", 0)];
    const cg_allocator *kind = kinds[cg_param(c, "kind")];
    cg_scene scene = cg_scene_of(c);
    scene.src.type = route->src;
    scene.dst.type = route->dst;
    scene.src_allocator = route->src_is_nv ? kind : NULL;
    scene.dst_allocator = route->dst_is_nv ? kind : NULL;
    scene.command = route->command;
    scene.cover = true;
    scene.general = "copy";
    scene.general_params = copy_params;
    return scene;
}

static void check(cg_case *c)
{
    cg_scene scene = scene_of(c);
    cg_play(c, &scene);
}

static void refuse(cg_case *c)
{
    cg_scene scene = scene_of(c);
    cg_break_rule(c, &scene, rules[cg_param(c, "rule")]);
}

static void measure(cg_case *c)
{
    cg_scene scene = scene_of(c);
    cg_measure_scene(c, &scene);
}

#define NEEDS .extensions = EXTENSION

CG_PLUGIN("nv_buffer", "Transfers of host-located and pinned buffers (cl_nv_create_buffer)",
          CG_TEST("copy", "One transfer, as the parameters give it", .run = check,
                  .params = copy_params,
                  .sweep = "kind = all; route = all; size = 1, 65537; src = 0, 1; dst = 3", NEEDS),
          CG_TEST("random", "Transfers at random offsets", .run = check, .params = random_params,
                  .sweep = "kind = all; route = all; blocking = all; draw = 1..2", NEEDS),
          CG_TEST("illegal", "Copies that must be refused, as between any buffers", .run = refuse,
                  .params = illegal_params, .sweep = "rule = all; kind = all", NEEDS),
          CG_TEST("throughput", "The speed of a transfer", .run = measure, .params = timed_params,
                  .sweep = "kind = all; route = all", .flags = CG_TEST_BENCHMARK, NEEDS))
