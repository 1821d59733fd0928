/* Two commands use the same bytes, one straight after the other. No read-back, wait or event comes
 * between them, since any of those would make a driver catch up on what it has put off or cached.
 */
#include "kernel_copy.h"
#include "subject.h"
#include "tests.h"

#include <string.h>

/* What a command does with the object. The uses from FROM_HOST on write to it. */
enum use {
    TO_HOST,
    TO_BUFFER,
    TO_IMAGE,
    KERNEL_READ,
    MAP_READ,
    STAY_MAPPED, /* for reading, until the sequence ends */
    FROM_HOST,
    FROM_BUFFER,
    FROM_IMAGE,
    KERNEL_WRITE,
    FILL,
    MAP_WRITE
};
static const char *const use_names[] = {"to_host",    "to_buffer",    "to_image",  "kernel_read",
                                        "map_read",   "stay_mapped",  "from_host", "from_buffer",
                                        "from_image", "kernel_write", "fill",      "map_write",
                                        NULL};

enum {
    FIRST = 1,
    SECOND = 2
};
/* Each name's index has the bits of the commands that it names. */
static const char *const which_names[] = {"neither", "first", "second", "both", NULL};

const cg_param_def sequence_params[] = {
    CG_CHOICE("first", FILL, use_names, "what the first command does with the object"),
    CG_CHOICE("second", TO_BUFFER, use_names, "and the second"),
    CG_CHOICE("again", 0, cg_no_yes, "whether the first is then repeated"),
    CG_CHOICE("whole", 0, which_names, "the commands that cover all of the object"),
    CG_CHOICE("type", CG_IMAGE_2D, cg_device_type_names, "of the object"),
    CG_CHOICE("memory", 0, cg_backing_names, "what it is made from"),
    CG_CHOICE("parent", 0, which_names, "the commands that use the buffer that it is made from"),
    CG_CHOICE("rect", 0, cg_no_yes, "use the rectangle commands where no end is an image"),
    CG_BYTES("size", 1024, 256, 4 * CG_GIB, "of the object, rounded down to whole rows"),
    CG_DRAW_PARAM,
    CG_END};

/* The object as a block of pixels. A buffer is taken to have rows, as an image does. */
typedef struct canvas {
    cg_object *object;
    size_t size[3];
} canvas;

typedef struct step {
    enum use use;
    cg_copy copy; /* of a map, only the destination and the region count */
    cg_mapping mapping;
} step;

static bool writes(enum use use)
{
    return use >= FROM_HOST;
}

static bool is_map(enum use use)
{
    return use == MAP_READ || use == STAY_MAPPED || use == MAP_WRITE;
}

static bool is_kernel(enum use use)
{
    return use == KERNEL_READ || use == KERNEL_WRITE;
}

static canvas make_canvas(cg_case *c)
{
    cg_shape shape = {.type = (cg_type)cg_param(c, "type"),
                      .format = PIXEL_FORMAT,
                      .backing = (cg_backing)cg_param(c, "memory")};
    bool is_image = cg_is_image(shape.type);
    canvas made;
    shape.size[0] = cg_region_of(cg_param(c, "size"), PIXEL_FORMAT,
                                 is_image ? cg_axes(shape.type) : 2, made.size);
    if (is_image)
        memcpy(shape.size, made.size, sizeof shape.size);
    made.object = cg_create(c, &shape);
    return made;
}

/* A part leaves out only margins of an eighth, so that any two share most of their bytes. */
static void draw_part(cg_case *c, const canvas *on, size_t origin[3], size_t region[3])
{
    for (unsigned axis = 0; axis < 3; axis++) {
        if (on->size[axis] == 1)
            continue;
        size_t margin = (on->size[axis] + 7) / 8;
        origin[axis] = cg_between(c, 0, margin);
        region[axis] = on->size[axis] - origin[axis] - cg_between(c, 1, margin);
    }
}

/* The other end of a transfer of `region` pixels, if it has one. */
static cg_object *make_partner(cg_case *c, enum use use, cg_type own_type, const size_t region[3])
{
    if (use == FILL || is_map(use))
        return NULL;
    size_t bytes = region[0] * region[1] * region[2] * PIXEL;
    if (use == TO_HOST || use == FROM_HOST)
        return cg_host_memory(c, bytes);
    if (use == TO_BUFFER || use == FROM_BUFFER || (is_kernel(use) && own_type == CG_BUFFER))
        return cg_buffer(c, bytes);
    cg_type type = cg_is_image(own_type) ? own_type : region[1] > 1 ? CG_IMAGE_2D : CG_IMAGE_1D;
    return cg_image(c, type, PIXEL_FORMAT, region[0], region[1], region[2]);
}

/* Turns an end and a region in the canvas's pixels into the bytes of a buffer. Unless it is a
 * rectangle, the region becomes as many bytes in a row, from its first pixel on. */
static void place_in_buffer(const canvas *on, cg_copy *copy, cg_end *end, const cg_object *partner)
{
    bool has_image = partner && cg_is_image(partner->shape.type);
    size_t row_pitch =
        cg_is_image(on->object->shape.type) ? on->object->row_pitch : on->size[0] * PIXEL;
    end->origin[0] = end->origin[0] * PIXEL + on->object->offset - end->object->offset;
    if (!has_image)
        copy->region[0] *= PIXEL;
    if (copy->rect) {
        end->row_pitch = row_pitch;
        return;
    }
    end->origin[0] += end->origin[1] * row_pitch;
    end->origin[1] = 0;
    if (!has_image) {
        copy->region[0] *= copy->region[1];
        copy->region[1] = 1;
    }
}

static cg_object *object_for(cg_case *c, const canvas *on, unsigned which)
{
    return cg_param(c, "parent") & which ? on->object->parent : on->object;
}

static step draw_step(cg_case *c, const canvas *on, unsigned which, cg_object *used)
{
    step made = {.use = (enum use)cg_param(c, which == FIRST ? "first" : "second")};
    cg_copy *copy = &made.copy;
    bool is_source = !writes(made.use) && !is_map(made.use);
    cg_end *end = is_source ? &copy->src : &copy->dst, *other = is_source ? &copy->dst : &copy->src;
    end->object = used;
    memcpy(copy->region, on->size, sizeof copy->region);
    if (!(cg_param(c, "whole") & which))
        draw_part(c, on, end->origin, copy->region);

    cg_type type = end->object->shape.type;
    other->object = make_partner(c, made.use, type, copy->region);
    if (type == CG_BUFFER) {
        copy->rect = cg_param(c, "rect") && !is_kernel(made.use) && other->object &&
                     !cg_is_image(other->object->shape.type);
        place_in_buffer(on, copy, end, other->object);
    }
    if (is_kernel(made.use))
        leave_to_kernel(c, copy);
    /* Zeros have the fastest clears. Were both fills zeros, the second could be lost unseen. */
    if (made.use == FILL)
        copy->fill = which == FIRST && cg_between(c, 0, 1)
                         ? pixel_fill(c, (cl_uchar[PIXEL]){0}, cg_is_image(type))
                         : random_fill(c, cg_is_image(type));
    return made;
}

static step repeat_of(cg_case *c, step earlier)
{
    /* The first read's memory is the driver's until that read is known to have ended. */
    if (earlier.use == TO_HOST)
        earlier.copy.dst.object = cg_create(c, &earlier.copy.dst.object->shape);
    return earlier;
}

static void unmap(cg_case *c, cg_mapping *mapping)
{
    /* Also after the case has stopped, since an object should not be released while mapped. */
    if (mapping->pointer)
        cg_unmap(c, mapping);
    mapping->pointer = NULL;
}

static void use_map(cg_case *c, step *s)
{
    cg_mapping *mapping = &s->mapping;
    mapping->object = s->copy.dst.object;
    memcpy(mapping->origin, s->copy.dst.origin, sizeof mapping->origin);
    memcpy(mapping->region, s->copy.region, sizeof mapping->region);
    cl_map_flags flags = writes(s->use) ? CL_MAP_WRITE : CL_MAP_READ;
    CG_OK(c, cg_enqueue_map(c->queue, mapping, flags, CL_TRUE, 0, NULL, NULL),
          cg_map_command(mapping->object->shape.type)->name);
    cg_check_mapping(c, mapping);
    if (writes(s->use))
        cg_write_mapping(c, mapping);
    if (s->use != STAY_MAPPED)
        unmap(c, mapping);
}

/* Not cg_run, which reads back a result before it overwrites it. */
static void run_step(cg_case *c, step *s)
{
    if (c->stopped)
        return;
    if (is_map(s->use)) {
        use_map(c, s);
    } else {
        const cg_command *command = cg_command_for(&s->copy);
        cg_call call = cg_call_for(c, &s->copy);
        CG_OK(c, command->enqueue(&call), command->name);
        cg_expect(c, &s->copy);
    }
    cg_barrier(c);
}

static void skip_unless_legal(cg_case *c)
{
    enum use first = (enum use)cg_param(c, "first"), second = (enum use)cg_param(c, "second");
    if ((first == STAY_MAPPED && writes(second)) ||
        (second == STAY_MAPPED && writes(first) && cg_param(c, "again")))
        cg_skip(c, CG_NO_SUCH_CASE, "no command may write to an object while it is mapped");
}

void test_sequence(cg_case *c)
{
    skip_unless_legal(c);
    canvas on = make_canvas(c);
    cg_object *first = object_for(c, &on, FIRST), *second = object_for(c, &on, SECOND);
    if (!first || !second) {
        cg_skip(c, CG_NO_SUCH_CASE, "this object is not made from a buffer");
        return;
    }
    if (c->stopped)
        return;
    step steps[3];
    size_t count = 0;
    steps[count++] = draw_step(c, &on, FIRST, first);
    steps[count++] = draw_step(c, &on, SECOND, second);
    if (cg_param(c, "again"))
        steps[count++] = repeat_of(c, steps[0]);
    for (size_t i = 0; i < count; i++)
        run_step(c, &steps[i]);
    for (size_t i = 0; i < count; i++)
        unmap(c, &steps[i].mapping);
    cg_check(c);
}
