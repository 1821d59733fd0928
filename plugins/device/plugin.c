/* What the device says of itself decides which cases there are, and how large. So a driver that
 * claims too little would pass by being asked too little. */
#include <clgauge/kit.h>
#include <inttypes.h>
#include <string.h>

#define RULE "Querying Devices"

/* ---- Limits -------------------------------------------------------------------------------- */

/* Each is a value of the parameter `query`, the name of that query, and the type of its answer. */
#define QUERIES(X) \
    X(global_mem_size, GLOBAL_MEM_SIZE, cl_ulong), \
        X(max_mem_alloc_size, MAX_MEM_ALLOC_SIZE, cl_ulong), \
        X(mem_base_addr_align, MEM_BASE_ADDR_ALIGN, cl_uint), \
        X(max_work_group_size, MAX_WORK_GROUP_SIZE, size_t), \
        X(queue_properties, QUEUE_PROPERTIES, cl_command_queue_properties), \
        X(profiling_timer_resolution, PROFILING_TIMER_RESOLUTION, size_t), \
        X(compiler_available, COMPILER_AVAILABLE, cl_bool), \
        X(endian_little, ENDIAN_LITTLE, cl_bool), X(image_support, IMAGE_SUPPORT, cl_bool), \
        X(image2d_max_width, IMAGE2D_MAX_WIDTH, size_t), \
        X(image2d_max_height, IMAGE2D_MAX_HEIGHT, size_t), \
        X(image3d_max_width, IMAGE3D_MAX_WIDTH, size_t), \
        X(image3d_max_height, IMAGE3D_MAX_HEIGHT, size_t), \
        X(image3d_max_depth, IMAGE3D_MAX_DEPTH, size_t), \
        X(image_max_buffer_size, IMAGE_MAX_BUFFER_SIZE, size_t), \
        X(image_max_array_size, IMAGE_MAX_ARRAY_SIZE, size_t)
#define CHOICE(choice, name, type) #choice
#define QUERY(choice, name, type) \
    { \
        "CL_DEVICE_" #name, CL_DEVICE_##name, sizeof(type) \
    }

static const char *const query_names[] = {QUERIES(CHOICE), NULL};
static const struct query {
    const char *name;
    cl_device_info code;
    size_t bytes;
} queries[] = {QUERIES(QUERY)};

static uint64_t ask(cg_case *c, const struct query *query)
{
    uint64_t answer = 0;
    CG_OK(c, clGetDeviceInfo(c->device, query->code, query->bytes, &answer, NULL),
          cg_text(c, "clGetDeviceInfo for %s", query->name));
    return answer;
}

/* The embedded profile of today's specification names no share of the memory. */
static uint64_t least_allocation(cg_case *c, uint64_t least)
{
    uint64_t quarter = cg_device(c)->embedded ? 0 : ask(c, &queries[0]) / 4;
    return quarter < least ? least : quarter < CG_GIB ? quarter : CG_GIB;
}

static uint64_t least_answer(cg_case *c, cl_device_info code)
{
    const cg_limits *limits = cg_device(c);
    cg_limits least = cg_least_limits(limits->version, limits->embedded);
    if (!limits->images)
        memset(least.max_size, 0, sizeof least.max_size);
    switch (code) {
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return 1;
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return least_allocation(c, least.max_allocation);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
        return 8 * least.sub_buffer_alignment;
    case CL_DEVICE_QUEUE_PROPERTIES:
        return CL_QUEUE_PROFILING_ENABLE; /* the higher of the two bits */
    case CL_DEVICE_COMPILER_AVAILABLE:
        return !limits->embedded;
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
        return least.max_size[CG_IMAGE_2D][0];
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
        return least.max_size[CG_IMAGE_3D][0];
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
        return least.max_size[CG_IMAGE_1D_BUFFER][0];
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
        return least.max_size[CG_IMAGE_2D_ARRAY][2];
    default:
        return 0;
    }
}

static void check_limit(cg_case *c)
{
    const struct query *query = &queries[cg_param(c, "query")];
    uint64_t answer = ask(c, query), least = least_answer(c, query->code);
    c->host->checked(c, 1, 0);
    if (answer < least && cg_has_minimums(c))
        cg_fail(c, cg_text(c, "%s is below its minimum", query->name),
                cg_device(c)->embedded ? "OpenCL Embedded Profile" : RULE,
                "it is %" PRIu64 ", and must be at least %" PRIu64, answer, least);
}

/* ---- Texts --------------------------------------------------------------------------------- */

static void check_texts(cg_case *c)
{
    char profile[sizeof "EMBEDDED_PROFILE" + 1] = "";
    size_t size = 0;
    CG_OK(c, clGetDeviceInfo(c->device, CL_DEVICE_EXTENSIONS, 0, NULL, &size),
          "clGetDeviceInfo for CL_DEVICE_EXTENSIONS");
    CG_OK(c, clGetDeviceInfo(c->device, CL_DEVICE_PROFILE, sizeof profile - 1, profile, NULL),
          "clGetDeviceInfo for CL_DEVICE_PROFILE");
    c->host->checked(c, 2, 0);
    if (strcmp(profile, "FULL_PROFILE") != 0 && strcmp(profile, "EMBEDDED_PROFILE") != 0)
        cg_fail(c, "CL_DEVICE_PROFILE names no profile", RULE, "it is '%s'", profile);
}

/* ---- Formats ------------------------------------------------------------------------------- */

static const char *const access_names[] = {"read_only", "write_only", NULL};

static void check_formats(cg_case *c)
{
    cg_type type = (cg_type)cg_param(c, "type");
    cl_mem_flags access = cg_param(c, "access") ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    unsigned required = 0;
    for (cg_format format = cg_format_next(0); format; format = cg_format_next(format)) {
        if (!cg_must_support(c, type, format, access))
            continue;
        required++;
        if (!cg_supports(c, type, format, access))
            cg_lacks_format(c, type, format, access);
    }
    c->host->checked(c, required, 0);
    if (!required)
        cg_skip(c, CG_NO_SUCH_CASE, "no format is required of this device for that");
}

static const cg_param_def limit_params[] = {
    CG_CHOICE("query", 0, query_names, "its name, without CL_DEVICE_"), CG_END};
static const cg_param_def format_params[] = {
    CG_CHOICE("type", CG_IMAGE_2D, cg_image_type_names, "of the image"),
    CG_CHOICE("access", 0, access_names, "its kernel access flag"), CG_END};

CG_PLUGIN("device", "The device claims at least what the specification requires",
          CG_TEST("limits", "A query is answered, with no less than its minimum",
                  .run = check_limit, .params = limit_params, .sweep = "query = all"),
          CG_TEST("texts", "The device names its profile and its extensions", .run = check_texts),
          CG_TEST("formats", "The required image formats are listed", .run = check_formats,
                  .params = format_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; access = all"))
