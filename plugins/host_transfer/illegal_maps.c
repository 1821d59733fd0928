/* Maps and unmaps that must be refused. The rules that they share with reads and writes are the
 * kit's, which breaks them in a command that stands in for one. */
#include "illegal_maps.h"

#include "stage.h"
#include "view.h"

#include <string.h>

/* One map call. It is legal but for what a rule changes. */
typedef struct map_call {
    cg_case *c;
    const cg_command *command;
    bool is_image;
    cl_map_flags flags;
    cg_call_end at;
    const size_t *region;
    size_t size;
    bool no_row_pitch, no_slice_pitch;
} map_call;

static cl_int enqueue_map(const map_call *map, const cg_call *queued)
{
    cl_int code = CL_SUCCESS;
    size_t row_pitch, slice_pitch;
    void *pointer =
        map->is_image
            ? clEnqueueMapImage(queued->queue, map->at.mem, CL_FALSE, map->flags, map->at.origin,
                                map->region, map->no_row_pitch ? NULL : &row_pitch,
                                map->no_slice_pitch ? NULL : &slice_pitch, queued->wait_count,
                                queued->waits, NULL, &code)
            : clEnqueueMapBuffer(queued->queue, map->at.mem, CL_FALSE, map->flags, map->at.offset,
                                 map->size, queued->wait_count, queued->waits, NULL, &code);
    if (pointer && code != CL_SUCCESS)
        cg_fail(map->c, cg_text(map->c, "%s failed, yet returned a pointer", map->command->name),
                cg_text(map->c, "%s: NULL is returned with an error", map->command->rule),
                "the code was %s", cg_code_name(code));
    return code;
}

static cl_int map_in_place_of(const cg_call *call)
{
    map_call map = *(const map_call *)call->data;
    map.at = map.flags == CL_MAP_READ ? call->src : call->dst;
    map.region = call->region;
    map.size = call->size;
    return enqueue_map(&map, call);
}

static void try_map(const map_call *map, const char *what, cg_codes right)
{
    cg_case *c = map->c;
    cg_call queued = {.queue = c->queue, .wait_count = 1, .waits = cg_gate(c)};
    if (!c->stopped)
        cg_refused_with(
            c, enqueue_map(map, &queued), map->command->name, what,
            cg_text(c, "%s: the error codes of %s", map->command->rule, map->command->name), right);
}

static void bad_flags(map_call map, const cg_copy *legal)
{
    (void)legal;
    map.flags |= CL_MAP_WRITE_INVALIDATE_REGION;
    try_map(&map, "WRITE_INVALIDATE_REGION with READ or WRITE", CG_CODES(CL_INVALID_VALUE));
}

static void unknown_flag(map_call map, const cg_copy *legal)
{
    (void)legal;
    map.flags |= (cl_map_flags)1 << 47;
    try_map(&map, "a map flag that does not exist", CG_CODES(CL_INVALID_VALUE));
}

static void empty_range(map_call map, const cg_copy *legal)
{
    if (map.is_image)
        cg_skip(map.c, CG_NO_SUCH_CASE, "an image has no ranges");
    map.size = 0;
    try_map(&map, "a size of 0", CG_CODES(CL_INVALID_VALUE, cg_map_failure(legal->dst.object)));
}

static void null_pitch(map_call map, const cg_copy *legal)
{
    cg_type type = legal->dst.object->shape.type;
    if (!map.is_image)
        cg_skip(map.c, CG_NO_SUCH_CASE, "a buffer has no pitches");
    map.no_row_pitch = true;
    try_map(&map, "NULL for the row pitch", CG_CODES(CL_INVALID_VALUE));
    map.no_row_pitch = false;
    map.no_slice_pitch = true;
    if (cg_axes(type) == 3 || type == CG_IMAGE_1D_ARRAY)
        try_map(&map, "NULL for the slice pitch", CG_CODES(CL_INVALID_VALUE));
}

/* The kit's rule covers CL_MAP_READ and CL_MAP_WRITE alone. */
static void barred_flags(map_call map, const cg_copy *legal)
{
    bool reads = map.flags == CL_MAP_READ;
    const cl_mem_flags bars[] = {reads ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY,
                                 CL_MEM_HOST_NO_ACCESS};
    for (size_t i = 0; i < CG_COUNT(bars); i++) {
        cg_shape shape = legal->dst.object->shape;
        shape.access |= bars[i];
        map.at.mem = cg_create(map.c, &shape)->mem;
        map.flags = CL_MAP_READ | CL_MAP_WRITE;
        try_map(&map, "READ with WRITE against the host access flag",
                CG_CODES(CL_INVALID_OPERATION));
        map.flags = CL_MAP_WRITE_INVALIDATE_REGION;
        if (!reads)
            try_map(&map, "WRITE_INVALIDATE_REGION against the host access flag",
                    CG_CODES(CL_INVALID_OPERATION));
    }
}

/* Both maps write: the specification is less clear about a reader that meets a writer. The second
 * is held back, so a driver may argue that the first could be unmapped before it runs. */
static void overlap(map_call map, const cg_copy *legal)
{
    static const char what[] = "a region that is already mapped for writing";
    static const char rule[] =
        "Accessing Mapped Regions of a Memory Object: maps for writing must not overlap";
    cg_case *c = map.c;
    view first = {mapping_of(legal), MAP_WRITE, .blocking = true};
    if (map.flags == CL_MAP_READ)
        cg_skip(c, CG_NO_SUCH_CASE, "maps for reading may overlap");
    cg_gate(c); /* its checks must not read a mapped object */
    open_view(c, &first);
    CG_CALL(c, clFinish(c->queue));
    cg_call queued = {.queue = c->queue, .wait_count = 1, .waits = cg_gate(c)};
    if (c->stopped)
        return;
    cl_int code = enqueue_map(&map, &queued);
    if (code == CL_SUCCESS) {
        c->host->checked(c, 1, 0);
        cg_warn(c, cg_text(c, "%s accepted %s", map.command->name, what), rule,
                "it returned CL_SUCCESS, not CL_INVALID_OPERATION; the call was held behind a user "
                "event, and did not run");
        c->host->abandon(c);
        return;
    }
    cg_refused(c, code, map.command->name, what, rule, CL_INVALID_OPERATION, 0);
    if (!c->stopped)
        close_view(c, &first);
}

static const char *const map_rules[] = {
    "bad_flags", "unknown_flag",  "empty_range",   "null_pitch",  "barred_flags",
    "overlap",   CG_COMMON_RULES, CG_REGION_RULES, "host_access", "mip_level",
    NULL};
/* The first of those rules, in their order. */
static void (*const own_map_rules[])(map_call, const cg_copy *) = {
    bad_flags, unknown_flag, empty_range, null_pitch, barred_flags, overlap};

#define OBJECT_PARAMS TYPE_PARAM(CG_BUFFER, cg_device_type_names), CG_FORMAT_PARAM, MEMORY_PARAM
const cg_param_def illegal_map_params[] = {CG_RULE_PARAM(map_rules), OP_PARAM, OBJECT_PARAMS,
                                           CG_END};

static cg_copy legal_region(cg_case *c)
{
    cg_scene scene = object_scene(c, cg_param(c, "type"));
    return cg_next_copy(c, cg_stage(c, &scene), false);
}

static void break_kit_rule(cg_case *c, const char *rule, bool reads, cg_command command, void *data)
{
    cg_scene scene = host_scene(c, cg_param(c, "type"), reads);
    /* The kit may name the command until the case ends. */
    scene.command = memcpy(cg_zeroed(c, sizeof command), &command, sizeof command);
    scene.moves_nothing = true;
    scene.user = data;
    cg_break_rule(c, &scene, rule);
}

void refuse_map(cg_case *c)
{
    uint64_t rule = cg_param(c, "rule");
    cg_type type = (cg_type)cg_param(c, "type");
    map_call map = {c, cg_map_command(type), cg_is_image(type),
                    .flags = is_read(c) ? CL_MAP_READ : CL_MAP_WRITE};
    if (rule >= CG_COUNT(own_map_rules)) {
        break_kit_rule(c, map_rules[rule], is_read(c),
                       (cg_command){map.command->name, map.command->rule, map_in_place_of}, &map);
        return;
    }
    cg_copy legal = legal_region(c);
    cg_call call = cg_call_for(c, &legal);
    map.at = call.dst;
    map.region = call.region;
    map.size = call.size;
    own_map_rules[rule](map, &legal);
}

/* ---- Unmaps -------------------------------------------------------------------------------- */

enum unmap_rule {
    NULL_POINTER,
    NEVER_MAPPED,
    INSIDE_MAPPING,
    OTHER_OBJECT,
    UNMAPPED_TWICE,
    NULL_OBJECT,
    FIRST_KIT_RULE
};
static const char *const unmap_rules[] = {"null_pointer",  "never_mapped",   "inside_mapping",
                                          "other_object",  "unmapped_twice", "null_object",
                                          "other_context", "wait_list",      NULL};
const cg_param_def illegal_unmap_params[] = {CG_RULE_PARAM(unmap_rules), OBJECT_PARAMS, CG_END};

static cl_int unmap_in_place_of(const cg_call *call)
{
    const cg_mapping *mapping = call->data;
    return clEnqueueUnmapMemObject(call->queue, mapping->object->mem, mapping->pointer,
                                   call->wait_count, call->waits, NULL);
}

static void try_pointer(cg_case *c, enum unmap_rule rule, view *open)
{
    static const char *const whats[] = {[NULL_POINTER] = "a NULL pointer",
                                        [NEVER_MAPPED] = "a pointer that no map returned",
                                        [INSIDE_MAPPING] = "a pointer into the middle of a mapping",
                                        [OTHER_OBJECT] = "a pointer from another object's map",
                                        [UNMAPPED_TWICE] = "a pointer that is already unmapped",
                                        [NULL_OBJECT] = "a NULL memory object"};
    const cg_object *object = open->mapping.object;
    cl_mem mem = rule == NULL_OBJECT ? NULL : object->mem;
    unsigned char *pointer = open->mapping.pointer;
    if (rule == NULL_POINTER)
        pointer = NULL;
    else if (rule == NEVER_MAPPED)
        pointer = cg_zeroed(c, 1);
    else if (rule == INSIDE_MAPPING)
        pointer += object->pixel;
    else if (rule == OTHER_OBJECT)
        mem = cg_create(c, &object->shape)->mem;
    else if (rule == UNMAPPED_TWICE)
        close_view(c, open);
    const cl_event *gate = cg_gate(c);
    /* No pointer is mapped for a NULL object, so both codes are right for that. */
    if (!c->stopped)
        cg_refused(c, clEnqueueUnmapMemObject(c->queue, mem, pointer, 1, gate, NULL),
                   unmap_command.name, whats[rule],
                   cg_text(c, "%s: the error codes of %s", unmap_command.rule, unmap_command.name),
                   mem ? CL_INVALID_VALUE : CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE);
}

/* Its own rule, since only the illegal call before it can have brought a refusal about. */
static void unmap_after_refusal(cg_case *c, const cg_mapping *mapping)
{
    cl_int code =
        clEnqueueUnmapMemObject(c->queue, mapping->object->mem, mapping->pointer, 0, NULL, NULL);
    if (code == CL_INVALID_VALUE)
        cg_fail(c, "clEnqueueUnmapMemObject returned CL_INVALID_VALUE",
                "Unmapping Mapped Memory Objects: a pointer is valid until it has been unmapped",
                "after an illegal unmap was refused, the pointer could no longer be unmapped");
    CG_OK(c, code, unmap_command.name);
}

void refuse_unmap(cg_case *c)
{
    uint64_t rule = cg_param(c, "rule");
    cg_copy legal = legal_region(c);
    view open = {mapping_of(&legal), MAP_READ, .blocking = true};
    open_view(c, &open);
    if (c->stopped)
        return;
    if (rule >= FIRST_KIT_RULE)
        break_kit_rule(c, unmap_rules[rule], true,
                       (cg_command){unmap_command.name, unmap_command.rule, unmap_in_place_of},
                       &open.mapping);
    else
        try_pointer(c, (enum unmap_rule)rule, &open);
    if (c->stopped)
        return;
    /* A call that is refused leaves the mapping as it was. */
    if (open.mapping.pointer) {
        use_view(c, &open);
        unmap_after_refusal(c, &open.mapping);
    }
    cg_check(c);
}
