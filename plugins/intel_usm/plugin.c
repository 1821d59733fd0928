/* cl_intel_unified_shared_memory: clEnqueueMemcpyINTEL and clEnqueueMemFillINTEL. */
#include <clgauge/kit.h>

#include <CL/cl_ext.h>

#define EXTENSION "cl_intel_unified_shared_memory"

/* ---- The extension's functions, looked up once per worker ---------------------------------- */

typedef struct functions {
    clHostMemAllocINTEL_fn allocate_host;
    clDeviceMemAllocINTEL_fn allocate_device;
    clSharedMemAllocINTEL_fn allocate_shared;
    clMemBlockingFreeINTEL_fn release;
    clEnqueueMemcpyINTEL_fn copy;
    clEnqueueMemFillINTEL_fn fill;
    bool is_complete;
} functions;

static functions *functions_of(cg_case *c)
{
#define FIND(name) CG_EXTENSION_FUNCTION(c, EXTENSION, name##_fn, #name)
    functions *found = c->host->state(c, "functions", sizeof *found, NULL);
    if (!found->is_complete) {
        *found = (functions){FIND(clHostMemAllocINTEL),   FIND(clDeviceMemAllocINTEL),
                             FIND(clSharedMemAllocINTEL), FIND(clMemBlockingFreeINTEL),
                             FIND(clEnqueueMemcpyINTEL),  FIND(clEnqueueMemFillINTEL),
                             .is_complete = false};
        found->is_complete = !c->stopped;
    }
    return found;
}

static cl_int enqueue_copy(const cg_call *a)
{
    const functions *usm = a->data;
    return usm->copy(a->queue, a->blocking, a->dst.pointer, a->src.pointer, a->size, a->wait_count,
                     a->waits, a->event);
}

static cl_int enqueue_fill(const cg_call *a)
{
    const functions *usm = a->data;
    return usm->fill(a->queue, a->dst.pointer, a->pattern, a->pattern_size, a->size, a->wait_count,
                     a->waits, a->event);
}

/* ---- Memory. A kind's `flags` are the query for its capabilities. -------------------------- */

static void *allocate(cg_case *c, const cg_allocator *kind, size_t bytes)
{
    cl_device_info query = (cl_device_info)kind->flags;
    cl_device_unified_shared_memory_capabilities_intel able = 0;
    CG_CALL(c, clGetDeviceInfo(c->device, query, sizeof able, &able, NULL));
    if (!(able & CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL))
        cg_skip(c, cg_text(c, "no %s", kind->title), "the device cannot use a %s", kind->title);
    if (c->stopped)
        return NULL;
    const functions *usm = functions_of(c);
    cl_int code = CL_SUCCESS;
    void *address;
    if (query == CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL)
        address = usm->allocate_host(c->context, NULL, bytes, 0, &code);
    else if (query == CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL)
        address = usm->allocate_device(c->context, c->device, NULL, bytes, 0, &code);
    else
        address = usm->allocate_shared(c->context, c->device, NULL, bytes, 0, &code);
    if (CG_OK(c, code, kind->title) && !address)
        cg_fail(c, cg_text(c, "a %s returned no pointer", kind->title),
                EXTENSION ": NULL is returned only with an error code",
                "the call succeeded, and returned NULL");
    return address;
}

static void release(cg_case *c, void *address)
{
    functions_of(c)->release(c->context, address);
}

static cl_int transfer(cg_case *c, void *to, const void *from, size_t bytes, bool inwards)
{
    (void)inwards;
    return functions_of(c)->copy(c->queue, CL_FALSE, to, from, bytes, 0, NULL, NULL);
}

#define USM(name, query) \
    .title = name " USM allocation", .flags = (query), .allocate = allocate, .release = release
static const cg_allocator device = {USM("device", CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL),
                                    .on_device = true, .transfer = transfer};
static const cg_allocator host = {USM("host", CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL)};
static const cg_allocator shared = {
    USM("shared", CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL)};

static const char *const usm_names[] = {"device", "host", "shared", NULL};
static const char *const kind_names[] = {"device", "host", "shared", "malloc", NULL};
static const cg_allocator *const kinds[] = {&device, &host, &shared, NULL};

/* ---- Tests --------------------------------------------------------------------------------- */

static void *prepare(cg_case *c)
{
    return functions_of(c);
}

static const cg_pointer_api usm_api = {.copy = {"clEnqueueMemcpyINTEL", EXTENSION, enqueue_copy},
                                       .fill = {"clEnqueueMemFillINTEL", EXTENSION, enqueue_fill},
                                       .kinds = kinds,
                                       .prepare = prepare};

CG_DEFINE_POINTER_TESTS(usm_api, kind_names, usm_names)

CG_PLUGIN("intel_usm", "Copies and fills of host, device and shared memory (" EXTENSION ")",
          CG_POINTER_TESTS(.extensions = EXTENSION))
