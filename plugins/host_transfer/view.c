#include "view.h"

#include <string.h>

const char *const map_kind_names[] = {"read", "write", "read_write", "invalidate", NULL};
const cg_command unmap_command = {"clEnqueueUnmapMemObject", "Unmapping Mapped Memory Objects",
                                  NULL};

cg_mapping mapping_of(const cg_copy *copy)
{
    cg_mapping mapping = {.object = copy->dst.object};
    memcpy(mapping.origin, copy->dst.origin, sizeof mapping.origin);
    memcpy(mapping.region, copy->region, sizeof mapping.region);
    return mapping;
}

cg_mapping in_host_block(cg_mapping mapping)
{
    const cg_object *object = mapping.object;
    const size_t *origin = mapping.origin;
    mapping.pointer = object->host + origin[0] * object->pixel + origin[1] * object->row_pitch +
                      origin[2] * object->slice_pitch;
    mapping.row_pitch = object->row_pitch;
    mapping.slice_pitch = object->shape.type == CG_IMAGE_1D_ARRAY ? object->row_pitch
                          : cg_axes(object->shape.type) == 3      ? object->slice_pitch
                                                                  : 0;
    return mapping;
}

/* For its wait list and its event. Findings name the command from here on. */
static cg_call styled_call(cg_case *c, const view *one, const cg_command *command)
{
    cg_call call =
        cg_call_for(c, &(cg_copy){.dst.object = one->mapping.object, .command = command});
    cg_style_call(c, &call, one->style);
    return call;
}

void open_view(cg_case *c, view *opened)
{
    static const cl_map_flags flags[] = {[MAP_READ] = CL_MAP_READ,
                                         [MAP_WRITE] = CL_MAP_WRITE,
                                         [MAP_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE,
                                         [MAP_INVALIDATE] = CL_MAP_WRITE_INVALIDATE_REGION};
    if (c->stopped)
        return;
    cg_mapping *mapping = &opened->mapping;
    const cg_command *command = cg_map_command(mapping->object->shape.type);
    /* Too small to be right, should the driver leave them alone. */
    mapping->row_pitch = mapping->slice_pitch = cg_is_image(mapping->object->shape.type);
    cg_call call = styled_call(c, opened, command);
    if (c->stopped)
        return;
    opened->mapped = call.event;
    CG_OK(c,
          cg_enqueue_map(c->queue, mapping, flags[opened->kind], opened->blocking, call.wait_count,
                         call.waits, call.event),
          command->name);
}

static void check_host_block(cg_case *c, const cg_mapping *found)
{
    const cg_object *object = found->object;
    const cg_command *command = cg_map_command(object->shape.type);
    const char *rule = cg_text(
        c,
        "%s: under CL_MEM_USE_HOST_PTR, the pointer is derived from host_ptr, which holds the data",
        command->rule);
    cg_mapping right = in_host_block(*found);
    bool has_layers = object->shape.type == CG_IMAGE_1D_ARRAY;
    bool uses_rows = found->region[1] > 1 && !has_layers;
    bool uses_slices = found->region[has_layers ? 1 : 2] > 1;
    /* An image made from a buffer inherits the flag, but the rule speaks of its own host_ptr. */
    bool is_inherited = object->parent && cg_is_image(object->shape.type);
    void (*report)(cg_case *, const char *, const char *, const char *, ...) =
        is_inherited ? cg_warn : cg_fail;
    if (found->pointer != right.pointer)
        report(c, cg_text(c, "%s: the pointer is not the origin's in host_ptr", command->name),
               rule, "it is host_ptr %+td, not host_ptr %+td",
               (ptrdiff_t)((uintptr_t)found->pointer - (uintptr_t)object->host),
               right.pointer - object->host);
    else if ((uses_rows && found->row_pitch != right.row_pitch) ||
             (uses_slices && found->slice_pitch != right.slice_pitch))
        report(c, cg_text(c, "%s: the pitches are not those of host_ptr", command->name), rule,
               "row pitch %zu and slice pitch %zu, for memory with %zu and %zu", found->row_pitch,
               found->slice_pitch, right.row_pitch, right.slice_pitch);
}

void use_view(cg_case *c, const view *open)
{
    if (c->stopped)
        return;
    if (!open->blocking)
        CG_CALL(c, open->mapped && *open->mapped ? clWaitForEvents(1, open->mapped)
                                                 : clFinish(c->queue));
    cg_mapping mapping = open->mapping;
    if (mapping.object->host)
        check_host_block(c, &mapping);
    if (open->kind != MAP_INVALIDATE)
        cg_check_mapping(c, &mapping);
    /* What the host leaves alone must survive the unmap too. */
    if (open->kind == MAP_READ_WRITE)
        mapping.region[0] = (mapping.region[0] + 1) / 2;
    if (open->kind != MAP_READ)
        cg_write_mapping(c, &mapping);
}

void close_view(cg_case *c, view *open)
{
    cg_mapping *mapping = &open->mapping;
    if (!mapping->pointer)
        return;
    cg_call call = styled_call(c, open, &unmap_command);
    CG_OK(c,
          clEnqueueUnmapMemObject(c->queue, mapping->object->mem, mapping->pointer, call.wait_count,
                                  call.waits, call.event),
          unmap_command.name);
    mapping->pointer = NULL;
    cg_barrier(c);
}
