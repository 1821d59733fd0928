/* Reading a USE_HOST_PTR object into its own host memory, and writing it from there. That is legal
 * at the matching offset and pitches, while the object is unmapped and otherwise idle. */
#include "own_pointer.h"

#include "stage.h"
#include "view.h"

const cg_param_def own_pointer_params[] = {
    OP_PARAM,
    TYPE_PARAM(CG_BUFFER, types_and_rect),
    CG_FORMAT_PARAM,
    PART_PARAM,
    BLOCKING_PARAM(CG_UNSET),
    CG_NUMBER("copies", 4, 1, 4096, "transfers: one as large as can be, then random ones"),
    CG_DRAW_PARAM,
    CG_END};

typedef void mapping_fn(cg_case *c, const cg_mapping *mapping);

/* The region in the host's block. A buffer's mapping has no rows, so a rectangle makes many. */
static void visit_block(cg_case *c, const cg_copy *copy, const cg_command *command,
                        mapping_fn *visit)
{
    cg_mapping whole = mapping_of(copy);
    whole.command = command;
    if (!copy->rect) {
        whole = in_host_block(whole);
        visit(c, &whole);
        return;
    }
    const cg_end *end = &copy->dst;
    size_t row_pitch = end->row_pitch ? end->row_pitch : copy->region[0];
    size_t slice_pitch = end->slice_pitch ? end->slice_pitch : row_pitch * copy->region[1];
    for (size_t z = end->origin[2]; z < end->origin[2] + copy->region[2]; z++)
        for (size_t y = end->origin[1]; y < end->origin[1] + copy->region[1]; y++) {
            cg_mapping row =
                in_host_block((cg_mapping){end->object,
                                           {end->origin[0] + y * row_pitch + z * slice_pitch},
                                           {copy->region[0], 1, 1},
                                           .command = command});
            visit(c, &row);
        }
}

/* The other end of the call: the same bytes, as host memory. */
static cg_end host_end(const cg_copy *copy, cg_object *block)
{
    const cg_object *object = copy->dst.object;
    *block = (cg_object){.shape.type = CG_HOST, .host = object->host, .pixel = 1};
    cg_end end = copy->dst;
    if (cg_is_image(object->shape.type)) {
        cg_mapping place = in_host_block(mapping_of(copy));
        end = (cg_end){.origin = {(size_t)(place.pointer - object->host)},
                       .row_pitch = place.row_pitch,
                       .slice_pitch = place.slice_pitch};
    }
    end.object = block;
    return end;
}

static void perform(cg_case *c, const cg_scene *staged, cg_copy *drawn)
{
    (void)staged;
    bool reads = is_read(c);
    cg_object block;
    cg_copy copy = *drawn;
    copy.blocking = cg_param_or(c, "blocking", cg_between(c, 0, 1));
    copy.src = reads ? drawn->dst : host_end(drawn, &block);
    copy.dst = reads ? host_end(drawn, &block) : drawn->dst;
    const cg_command *command = cg_command_for(&copy);
    /* A driver that keeps its own copy now has other data than the host's block. */
    cg_refill(c, drawn->dst.object);
    CG_CALL(c, clFinish(c->queue));
    if (!reads)
        visit_block(c, drawn, command, cg_write_mapping);
    cg_call call = cg_call_for(c, &copy);
    call.event = cg_event(c);
    if (!c->stopped)
        CG_OK(c, command->enqueue(&call), command->name);
    if (!(reads && copy.blocking))
        CG_CALL(c, clFinish(c->queue));
    if (reads)
        visit_block(c, drawn, command, cg_check_mapping);
    cg_check(c);
}

void transfer_in_place(cg_case *c)
{
    cg_scene scene = object_scene(c, cg_param(c, "type"));
    scene.sizes = CG_SIZES_EDGES;
    scene.traits = true;
    scene.via = CG_VIA_TRANSFER;
    scene.dst.memory = CG_USE_HOST_PTR;
    scene.dst.host_access = 0;
    /* The specification leaves a 1D array's layout in host memory unclear if its pitches differ. */
    if (scene.dst.type == CG_IMAGE_1D_ARRAY)
        scene.dst.slice_pad = 0;
    scene.perform = perform;
    cg_play(c, &scene);
}
