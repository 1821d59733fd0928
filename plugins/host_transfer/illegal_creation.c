/* Buffers, sub-buffers and images that must not be made. Nothing is done with one that is. */
#include "illegal_creation.h"

#include "stage.h"

enum {
    SIDE = 4,    /* of a legal image */
    BYTES = 4096 /* of a legal buffer, and enough host memory for that image */
};

/* A call to one of the three functions. It is legal but for what a rule changes. */
typedef struct creation {
    cg_case *c;
    cl_mem (*create)(const struct creation *call, cl_int *code);
    const char *function, *section;
    cl_context context;
    cl_mem_flags flags;
    void *host_pointer;
    cg_type type;
    size_t size[3], origin;
    cl_mem parent;
    cl_buffer_create_type create_type;
    bool no_details; /* NULL for the region or the format */
    cl_image_format format;
} creation;

static cl_mem create_buffer(const creation *call, cl_int *code)
{
    return clCreateBuffer(call->context, call->flags, call->size[0], call->host_pointer, code);
}

static cl_mem create_sub_buffer(const creation *call, cl_int *code)
{
    cl_buffer_region region = {call->origin, call->size[0]};
    return clCreateSubBuffer(call->parent, call->flags, call->create_type,
                             call->no_details ? NULL : &region, code);
}

static cl_mem create_image(const creation *call, cl_int *code)
{
    cl_image_desc description = cg_image_desc(call->type, call->size);
    description.buffer = call->parent;
    return clCreateImage(call->context, call->flags, call->no_details ? NULL : &call->format,
                         &description, call->host_pointer, code);
}

/* A device may support a format for some kernel access flags and not for others. */
static bool lacks_format(const creation *call)
{
    static const cl_mem_flags accesses[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    cl_mem_flags asked = call->flags & (accesses[0] | accesses[1] | accesses[2]);
    cg_format format =
        CG_FORMAT(call->format.image_channel_order, call->format.image_channel_data_type);
    for (size_t i = 0; i < CG_COUNT(accesses) && cg_is_image(call->type); i++)
        if (accesses[i] & (asked ? asked : CL_MEM_READ_WRITE) &&
            (call->no_details || !cg_supports(call->c, call->type, format, accesses[i])))
            return true;
    return false;
}

static void try_for(const creation *call, const char *what, cg_codes right)
{
    cg_case *c = call->c;
    if (c->stopped)
        return;
    if (lacks_format(call))
        right.list[CG_COUNT(right.list) - 1] = CL_IMAGE_FORMAT_NOT_SUPPORTED;
    cl_int code = CL_SUCCESS;
    cl_mem mem = cg_own_mem(c, call->create(call, &code));
    const char *rule = cg_text(c, "%s: the error codes of %s", call->section, call->function);
    cg_refused_with(c, code, call->function, what, rule, right);
    if (mem)
        cg_fail(c, cg_text(c, "%s failed, yet returned an object", call->function), rule,
                "the code was %s, for %s", cg_code_name(code), what);
}

#define TRY(call, what, ...) try_for((call), (what), CG_CODES(__VA_ARGS__))
/* What is too large for the device cannot be allocated either. */
#define SHORTAGES CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY

static cl_mem parent_with(cg_case *c, cl_mem_flags access)
{
    size_t bytes = BYTES + cg_device(c)->sub_buffer_alignment;
    return cg_create(c, &(cg_shape){.type = CG_BUFFER, .size = {bytes}, .access = access})->mem;
}

/* ---- Rules that the functions share -------------------------------------------------------- */

static void try_pairs(creation call, const cl_mem_flags flags[3], const char *what)
{
    for (size_t i = 0; i < 3; i++) {
        call.flags = flags[i] | flags[(i + 1) % 3];
        TRY(&call, what, CL_INVALID_VALUE);
    }
}

static void kernel_flags(creation call)
{
    try_pairs(call, (cl_mem_flags[]){CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
              "two kernel access flags");
}

static void host_flags(creation call)
{
    try_pairs(
        call,
        (cl_mem_flags[]){CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
        "two host access flags");
}

static void pointer_flags(creation call)
{
    static const cl_mem_flags flags[] = {CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR,
                                         CL_MEM_USE_HOST_PTR};
    void *memory = cg_host_memory(call.c, BYTES)->host;
    cl_mem_flags access = call.flags;
    for (size_t i = 0; i < (call.parent ? 3 : 2); i++) {
        call.flags = access | flags[i] | (call.parent ? 0 : CL_MEM_USE_HOST_PTR);
        call.host_pointer = call.flags & (flags[1] | flags[2]) ? memory : NULL;
        TRY(&call,
            call.parent ? "a host pointer flag for a part of a buffer"
                        : "USE_HOST_PTR with another host pointer flag",
            CL_INVALID_VALUE);
    }
}

static void parent_flags(creation call)
{
    static const struct {
        cl_mem_flags parent, child;
    } conflicts[] = {{CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY},
                     {CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE},
                     {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
                     {CL_MEM_READ_ONLY, CL_MEM_READ_WRITE},
                     {CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY},
                     {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
                     {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY},
                     {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY}};
    if (!call.parent)
        cg_skip(call.c, CG_NO_SUCH_CASE, "this image is not made from a buffer");
    for (size_t i = 0; i < CG_COUNT(conflicts); i++) {
        call.parent = parent_with(call.c, conflicts[i].parent);
        call.flags = conflicts[i].child;
        TRY(&call, "an access flag that the parent's forbids", CL_INVALID_VALUE);
    }
}

static void host_pointer(creation call)
{
    if (call.parent)
        cg_skip(call.c, CG_NO_SUCH_CASE, "an image from a buffer takes no host pointer flag");
    cl_mem_flags access = call.flags;
    call.flags = access | CL_MEM_USE_HOST_PTR;
    TRY(&call, "a host pointer flag without a pointer", CL_INVALID_HOST_PTR);
    call.flags = access | CL_MEM_COPY_HOST_PTR;
    TRY(&call, "a host pointer flag without a pointer", CL_INVALID_HOST_PTR);
    call.host_pointer = cg_host_memory(call.c, BYTES)->host;
    call.flags = access;
    TRY(&call, "a host pointer without its flag", CL_INVALID_HOST_PTR);
    call.flags = access | CL_MEM_ALLOC_HOST_PTR;
    TRY(&call, "a host pointer without its flag", CL_INVALID_HOST_PTR);
}

static void null_context(creation call)
{
    call.context = NULL;
    TRY(&call, "a NULL context", CL_INVALID_CONTEXT);
}

/* An image's description, and a sub-buffer's region, also have a code for any invalid value. */
static cl_int code_for_description(const creation *call)
{
    return cg_is_image(call->type) ? CL_INVALID_IMAGE_DESCRIPTOR
           : call->parent          ? CL_INVALID_VALUE
                                   : 0;
}

static cl_int code_for_size(const creation *call)
{
    return cg_is_image(call->type) ? CL_INVALID_IMAGE_SIZE : CL_INVALID_BUFFER_SIZE;
}

static void empty(creation call)
{
    for (unsigned axis = 0; axis < cg_axes(call.type); axis++) {
        creation changed = call;
        changed.size[axis] = 0;
        TRY(&changed, "a size of 0", code_for_size(&call), code_for_description(&call));
    }
}

static void over_limit(creation call)
{
    const cg_limits *limits = cg_device(call.c);
    if (call.parent)
        cg_skip(call.c, CG_NO_SUCH_CASE, "such an image would pass the end of its buffer too");
    cg_codes right = CG_CODES(code_for_size(&call), code_for_description(&call), SHORTAGES);
    for (unsigned axis = 0; axis < cg_axes(call.type); axis++) {
        creation changed = call;
        uint64_t most =
            cg_is_image(call.type) ? limits->max_size[call.type][axis] : limits->max_allocation;
        if (most >= SIZE_MAX)
            cg_skip(call.c, CG_NO_SUCH_CASE, "no size_t is past the device's limit");
        changed.size[axis] = most + 1;
        try_for(&changed, "a size past the device's limit", right);
        changed.size[axis] = SIZE_MAX;
        try_for(&changed, "the largest size_t as a size", right);
    }
}

/* ---- Sub-buffers --------------------------------------------------------------------------- */

static void past_end(creation call)
{
    call.size[0]++;
    TRY(&call, "a region that reaches past the end", CL_INVALID_VALUE);
}

static void wrapped(creation call)
{
    size_t alignment = call.origin;
    call.size[0] = -alignment;
    TRY(&call, "a size whose sum with the origin wraps around", CL_INVALID_VALUE, SHORTAGES);
    call.origin = -alignment;
    call.size[0] = 2 * alignment;
    TRY(&call, "an origin whose sum with the size wraps around", CL_INVALID_VALUE);
}

static void misaligned(creation call)
{
    if (call.origin == 1)
        cg_skip(call.c, CG_NO_SUCH_CASE, "every origin is aligned");
    call.origin /= 2;
    TRY(&call, "a misaligned origin", CL_MISALIGNED_SUB_BUFFER_OFFSET, code_for_description(&call));
    call.origin = 1;
    TRY(&call, "a misaligned origin", CL_MISALIGNED_SUB_BUFFER_OFFSET, code_for_description(&call));
}

static void bad_region(creation call)
{
    call.no_details = true;
    TRY(&call, "a NULL region", CL_INVALID_VALUE);
    call.no_details = false;
    call.create_type = 0;
    TRY(&call, "a create type that does not exist", CL_INVALID_VALUE);
}

static void bad_parent(creation call)
{
    cg_case *c = call.c;
    size_t bytes = call.origin + call.size[0];
    call.parent = NULL;
    TRY(&call, "a NULL buffer", CL_INVALID_MEM_OBJECT);
    call.parent = cg_sub_buffer(c, cg_buffer(c, bytes), 0, bytes, 0)->mem;
    TRY(&call, "a sub-buffer as the parent", CL_INVALID_MEM_OBJECT);
    if (!cg_device(c)->images)
        return;
    call.parent = cg_image(c, CG_IMAGE_2D, CG_RGBA8, 256, 256, 1)->mem;
    TRY(&call, "an image as the parent", CL_INVALID_MEM_OBJECT);
}

/* ---- Images -------------------------------------------------------------------------------- */

static void null_format(creation call)
{
    call.no_details = true;
    TRY(&call, "a NULL format", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

static void bad_format(creation call)
{
    static const cl_image_format formats[] = {
        {0, CL_UNORM_INT8}, {CL_RGBA, 0}, {CL_RGBA, CL_UNORM_SHORT_565}};
    for (size_t i = 0; i < CG_COUNT(formats); i++) {
        call.format = formats[i];
        TRY(&call, "a format that does not exist", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    }
}

static bool is_listed_anywhere(cg_case *c, cg_format format)
{
    for (cg_type type = 0; cg_is_image(type); type++)
        if (cg_supports(c, type, format, CL_MEM_READ_ONLY) ||
            cg_supports(c, type, format, CL_MEM_WRITE_ONLY))
            return true;
    return false;
}

/* A driver for an older version of OpenCL may not know the format at all. */
static void unlisted_format(creation call)
{
    cg_format format = cg_format_next(0);
    while (format && is_listed_anywhere(call.c, format))
        format = cg_format_next(format);
    if (!format)
        cg_skip(call.c, CG_NO_SUCH_CASE, "the device supports every format");
    call.format = cg_format_to_cl(format);
    TRY(&call, "a format that the device does not list", CL_IMAGE_FORMAT_NOT_SUPPORTED,
        CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

/* ---- The tests ----------------------------------------------------------------------------- */

#define COMMON_RULES(X) X(pointer_flags) X(empty)
/* clCreateSubBuffer lists no code for access flags that exclude each other. */
#define BUFFER_RULES(X) \
    X(kernel_flags) X(host_flags) COMMON_RULES(X) X(over_limit) X(host_pointer) X(null_context)
#define SUB_BUFFER_RULES(X) \
    COMMON_RULES(X) X(parent_flags) X(past_end) X(wrapped) X(misaligned) X(bad_region) X(bad_parent)
#define IMAGE_RULES(X) \
    BUFFER_RULES(X) X(parent_flags) X(null_format) X(bad_format) X(unlisted_format)
#define NAME(rule) #rule,
#define FUNCTION(rule) rule,
typedef void rule_fn(creation call);

static const char *const buffer_rules[] = {BUFFER_RULES(NAME) NULL};
static const char *const sub_buffer_rules[] = {SUB_BUFFER_RULES(NAME) NULL};
static const char *const image_rules[] = {IMAGE_RULES(NAME) NULL};
const cg_param_def illegal_buffer_params[] = {CG_RULE_PARAM(buffer_rules), CG_END};
const cg_param_def illegal_sub_buffer_params[] = {CG_RULE_PARAM(sub_buffer_rules), CG_END};
const cg_param_def illegal_image_params[] = {CG_RULE_PARAM(image_rules),
                                             TYPE_PARAM(CG_IMAGE_2D, cg_image_type_names), CG_END};

void refuse_buffer(cg_case *c)
{
    static rule_fn *const rules[] = {BUFFER_RULES(FUNCTION)};
    rules[cg_param(c, "rule")]((creation){c, create_buffer, "clCreateBuffer",
                                          "Creating Buffer Objects", c->context, .type = CG_BUFFER,
                                          .size = {BYTES}});
}

void refuse_sub_buffer(cg_case *c)
{
    static rule_fn *const rules[] = {SUB_BUFFER_RULES(FUNCTION)};
    rules[cg_param(c, "rule")](
        (creation){c, create_sub_buffer, "clCreateSubBuffer", "Creating Buffer Objects",
                   .type = CG_BUFFER, .size = {BYTES}, .origin = cg_device(c)->sub_buffer_alignment,
                   .parent = parent_with(c, 0), .create_type = CL_BUFFER_CREATE_TYPE_REGION});
}

void refuse_image(cg_case *c)
{
    static rule_fn *const rules[] = {IMAGE_RULES(FUNCTION)};
    cg_type type = (cg_type)cg_param(c, "type");
    if (!cg_supports(c, type, CG_RGBA8, CL_MEM_READ_ONLY))
        cg_lacks_format(c, type, CG_RGBA8, CL_MEM_READ_ONLY);
    rules[cg_param(c, "rule")](
        (creation){c, create_image, "clCreateImage", "Creating Image Objects", c->context,
                   CL_MEM_READ_ONLY, .type = type, .size = {SIDE, SIDE, SIDE},
                   .parent = type == CG_IMAGE_1D_BUFFER ? parent_with(c, 0) : NULL,
                   .format = cg_format_to_cl(CG_RGBA8)});
}
