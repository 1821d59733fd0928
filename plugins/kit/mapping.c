/* Reading and writing an object through a map. */
#include "access.h"

#include <string.h>

static const cg_command map_buffer = {"clEnqueueMapBuffer", "Mapping Buffer Objects", NULL};
static const cg_command map_image = {"clEnqueueMapImage", "Mapping Image Objects", NULL};

const cg_command *cg_map_command(cg_type type)
{
    return cg_is_image(type) ? &map_image : &map_buffer;
}

cl_int cg_map_failure(const cg_object *object)
{
    while (object->parent)
        object = object->parent;
    cg_backing backing = object->shape.backing;
    bool is_in_host_memory =
        backing == CG_USE_HOST_PTR || backing == CG_ALLOC_HOST_PTR || backing == CG_ALLOC_AND_COPY;
    return is_in_host_memory ? 0 : CL_MAP_FAILURE;
}

static const cg_command *command_of(const cg_mapping *mapping)
{
    return mapping->command ? mapping->command : cg_map_command(mapping->object->shape.type);
}

/* False if the mapping cannot hold the region, so that using it would stray into other memory. */
static bool mapped_span(cg_case *c, const cg_mapping *mapping, span *box)
{
    const cg_object *object = mapping->object;
    const size_t *region = mapping->region;
    place memory = {0, mapping->row_pitch, mapping->slice_pitch};
    if (object->shape.type == CG_IMAGE_1D_ARRAY)
        memory.row_pitch = mapping->slice_pitch;
    size_t width = region[0] * object->pixel;
    const cg_command *command = command_of(mapping);
    if (!mapping->pointer)
        cg_fail(c, cg_text(c, "%s returned no pointer", command->name), command->rule,
                "the call succeeded, and returned NULL");
    else if ((region[1] > 1 && memory.row_pitch < width) ||
             (region[2] > 1 && memory.slice_pitch < (region[1] - 1) * memory.row_pitch + width))
        cg_fail(c, cg_text(c, "%s returned too small a pitch", command->name), command->rule,
                "row pitch %zu and slice pitch %zu for %zu bytes x %zu x %zu of a %s",
                mapping->row_pitch, mapping->slice_pitch, width, region[1], region[2],
                cg_type_title(object->shape.type));
    *box = cg_span_in(object, mapping->origin, region, memory);
    return !c->stopped;
}

static void compare(cg_case *c, const cg_mapping *mapping, bool is_under_test)
{
    span box;
    if (!mapped_span(c, mapping, &box))
        return;
    const cg_command *command = command_of(mapping);
    sighting seen = cg_sighting(c, mapping->object, box, mapping->pointer, command->name);
    seen.shown_by = is_under_test ? command : NULL;
    cg_judge(c, &seen);
}

void cg_check_mapping(cg_case *c, const cg_mapping *mapping)
{
    if (c->stopped)
        return;
    cg_kit(c)->current.command = command_of(mapping);
    cg_kit(c)->commands++;
    compare(c, mapping, true);
}

static void write_model(cg_case *c, const cg_mapping *mapping)
{
    span box;
    if (!mapped_span(c, mapping, &box))
        return;
    cg_ask_for_huge_pages(mapping->pointer, box.width);
    cg_contents_write_box(mapping->object->model->store->held, &box, mapping->pointer);
}

void cg_write_mapping(cg_case *c, const cg_mapping *mapping)
{
    if (c->stopped)
        return;
    kit_case *kit = cg_kit(c);
    kit->current.command = command_of(mapping);
    kit->commands++;
    cg_copy *written = cg_zeroed(c, sizeof *written);
    written->dst.object = mapping->object;
    memcpy(written->dst.origin, mapping->origin, sizeof mapping->origin);
    memcpy(written->region, mapping->region, sizeof mapping->region);
    cg_add_pattern(c, mapping->object, mapping->origin, mapping->region)->copy = written;
    write_model(c, mapping);
}

void cg_unmap(cg_case *c, const cg_mapping *mapping)
{
    CG_OK(c,
          clEnqueueUnmapMemObject(c->queue, mapping->object->mem, mapping->pointer, 0, NULL, NULL),
          "clEnqueueUnmapMemObject");
}

void cg_through_map(cg_case *c, cg_object *object, bool writes)
{
    cg_mapping mapping = {.object = object};
    memcpy(mapping.region, object->shape.size, sizeof mapping.region);
    cl_map_flags flags = writes ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
    if (!CG_OK(c, cg_enqueue_map(c->queue, &mapping, flags, CL_TRUE, 0, NULL, NULL),
               command_of(&mapping)->name))
        return;
    if (writes)
        write_model(c, &mapping);
    else
        compare(c, &mapping, false);
    cg_unmap(c, &mapping);
    cg_barrier(c);
}
