/* Choosing the transfers of a scene: at edges and coincidences more often than by chance. */
#include "access.h"
#include "scene_parts.h"

#include <string.h>

enum {
    /* Each few attempts that fail halve the largest region. */
    ATTEMPTS_PER_HALVING = 4,
    ATTEMPTS_WITH_MANNER = 12,
    ATTEMPTS_WITH_WISHES = 64,
    ATTEMPTS = 256
};

/* Drivers have paths of their own for transfers that chance alone would seldom draw. */
typedef enum manner {
    FREE,
    COVERING,
    INSET,       /* nearly all of the objects, away from their origins, with padding */
    FAR_CORNER,  /* a small region at the far end */
    WIDE_ROWS,   /* two rows, at the two ends of a buffer or of host memory */
    WIDE_SLICES, /* two slices, likewise */
    ALIGNED,     /* sizes, origins and pitches are multiples of a power of two */
    WHOLE_ROWS,  /* or whole slices */
    CUBE,
    SAME_PLACE, /* both ends have one origin */
    SEQUEL      /* an end goes on where the transfer before it stopped, or stays where it was */
} manner;

typedef struct drawing {
    cg_case *c;
    const cg_scene *scene;
    cg_copy copy;
    manner manner;
    uint64_t grain[3]; /* for ALIGNED; otherwise 1 */
} drawing;

static bool one_in(cg_case *c, uint64_t chances)
{
    return cg_between(c, 1, chances) == 1;
}

static uint64_t pick(const drawing *d, uint64_t low, uint64_t high)
{
    return (d->scene->sizes == CG_SIZES_RANDOM ? cg_between : cg_boundary)(d->c, low, high);
}

/* Large objects get few transfers, so the first ones are those that need their size. */
static manner choose_manner(cg_case *c, const cg_scene *scene, bool covering)
{
    static const manner first[] = {INSET, FAR_CORNER, ALIGNED, WIDE_ROWS, WIDE_SLICES};
    if (covering)
        return COVERING;
    if (scene->sizes == CG_SIZES_FIT || scene->sizes == CG_SIZES_RANDOM || scene->regions)
        return FREE;
    uint64_t turn = cg_kit(c)->transfers_drawn++;
    if ((cg_has_long_axis(scene) || scene->sizes == CG_SIZES_LARGE) && turn < CG_COUNT(first))
        return first[turn];
    return one_in(c, 2) ? FREE : (manner)cg_between(c, INSET, SEQUEL);
}

/* The axis whose pitch is as large as can be, or 0. */
static unsigned wide_axis(const drawing *d)
{
    return d->manner == WIDE_ROWS ? 1 : d->manner == WIDE_SLICES ? 2 : 0;
}

static cg_object *draw_level(const drawing *d, cg_object *object, const cg_side *side)
{
    if (!object || object->shape.levels == 1)
        return object;
    uint64_t drawn = cg_between(d->c, 0, object->shape.levels - 1);
    return cg_level(object, (unsigned)cg_or(side->level, drawn));
}

static uint64_t longest_region(const drawing *d, unsigned axis)
{
    const cg_copy *copy = &d->copy;
    uint64_t most = copy->rect ? d->scene->extent[axis] : UINT64_MAX;
    const cg_object *objects[] = {copy->src.object, copy->dst.object};
    for (size_t i = 0; i < CG_COUNT(objects); i++)
        if (objects[i] && !copy->rect && (cg_object_is_image(objects[i]) || !cg_image_of(copy)))
            most = MIN(most, objects[i]->shape.size[axis]);
    return most;
}

/* Half the time, one of the largest powers of two that fit twice. */
static uint64_t draw_grain(cg_case *c, uint64_t most)
{
    uint64_t highest = 63 - (unsigned)__builtin_clzll(MAX(most / 2, 1));
    return UINT64_C(1) << cg_between(c, one_in(c, 2) ? highest * 2 / 3 : MIN(highest, 2), highest);
}

static uint64_t draw_length(drawing *d, unsigned axis, uint64_t most)
{
    uint64_t before = axis ? d->copy.region[axis - 1] : UINT64_MAX;
    switch (d->manner) {
    case COVERING:
        return most;
    case INSET:
        return most - cg_between(d->c, most > 2, MIN(most / 4, 3));
    case FAR_CORNER:
        return cg_between(d->c, 1, MIN(most, 5));
    case WIDE_ROWS:
    case WIDE_SLICES:
        if (axis >= wide_axis(d))
            return axis == wide_axis(d) ? MIN(most, 2) : 1;
        return pick(d, 1, MIN(most, 70));
    case ALIGNED:
        d->grain[axis] = draw_grain(d->c, most);
        return d->grain[axis] * cg_between(d->c, 1, most / d->grain[axis] - 1);
    case WHOLE_ROWS:
        if (axis == 0 || (axis == 1 && cg_region_axes(d->scene) == 3 && one_in(d->c, 2)))
            return most;
        return cg_between(d->c, MIN(most, 2), most - 1);
    case CUBE:
        return axis ? MIN(before, most) : pick(d, 1, MIN(most, longest_region(d, 1)));
    default:
        return before <= most && one_in(d->c, 8) ? before : pick(d, 1, most);
    }
}

static void draw_region(drawing *d, unsigned halvings)
{
    const size_t *before = cg_kit(d->c)->last_drawn.region;
    bool repeats = d->manner == SEQUEL && before[0] && one_in(d->c, 2);
    for (unsigned axis = 0; axis < 3; axis++) {
        size_t unit = axis == 0 && !cg_image_of(&d->copy) ? d->scene->unit : 1;
        uint64_t most = MAX(longest_region(d, axis) / unit >> halvings, 1);
        d->grain[axis] = 1;
        uint64_t drawn = repeats ? before[axis] : draw_length(d, axis, most) * unit;
        d->copy.region[axis] = cg_or(d->scene->region[axis], drawn);
    }
}

/* An origin on one axis, from 0 to `spare`. */
static uint64_t draw_start(const drawing *d, unsigned axis, uint64_t spare)
{
    /* Within one object, both ends cannot be in the same corner. */
    if (d->manner == FAR_CORNER && !(d->scene->same == CG_ONE_OBJECT && one_in(d->c, 2)))
        return spare - cg_between(d->c, 0, MIN(spare, 1));
    if (d->manner == INSET || d->manner == SAME_PLACE)
        return cg_between(d->c, MIN(spare, 1), spare);
    /* Some paths ask for aligned sizes alone. */
    if (d->manner == ALIGNED && !one_in(d->c, 6))
        return d->grain[axis] * cg_between(d->c, 0, spare / d->grain[axis]);
    return pick(d, 0, spare);
}

/* Nearly the largest pitch at which an object holds two blocks of `tight` bytes. */
static size_t draw_wide_pitch(cg_case *c, const cg_object *object, size_t tight, size_t unit)
{
    uint64_t most_steps = (MAX(object->shape.size[0], 2 * tight) - 2 * tight) / unit;
    return tight + unit * (most_steps - cg_between(c, 0, most_steps / 64));
}

/* From row to row (axis 1) or slice to slice (axis 2), in whole units: zero, tight, padded, or the
 * same as at the other end. */
static size_t draw_pitch(const drawing *d, const cg_end *end, unsigned axis, size_t unit)
{
    const cg_copy *copy = &d->copy;
    const cg_object *image = cg_image_of(copy);
    size_t tight = unit * copy->region[axis - 1];
    if (axis == 1 && d->scene->pitch_multiple != CG_UNSET)
        return cg_round_up(tight, unit * d->scene->pitch_multiple);
    if (axis == wide_axis(d))
        return draw_wide_pitch(d->c, end->object, tight, unit);
    uint64_t kind = cg_between(d->c, d->manner == INSET ? 2 : 0, d->manner == COVERING ? 2 : 5);
    if (kind < 2)
        return kind * tight;
    size_t other = axis == 2 ? copy->src.slice_pitch
                   : image   ? image->row_pitch
                             : copy->src.row_pitch;
    if (kind == 5 && other >= tight && other % unit == 0)
        return other;
    uint64_t padded =
        tight + unit * cg_boundary(d->c, 1, axis == 1 ? MOST_ROW_PAD : MOST_SLICE_PAD);
    return d->manner == ALIGNED ? cg_round_up(padded, unit << cg_between(d->c, 2, 8)) : padded;
}

static void draw_pitches(drawing *d, cg_end *end, const cg_side *side)
{
    const cg_copy *copy = &d->copy;
    const cg_object *image = cg_image_of(copy);
    size_t pixel = cg_copy_pixel(copy), row = 0, slice = 0;
    if (end == &copy->dst && end->object == copy->src.object) {
        row = copy->src.row_pitch;
        slice = copy->src.slice_pitch;
    } else if (copy->rect || (image && end->object->shape.type == CG_HOST)) {
        row = cg_or(side->row_pitch, draw_pitch(d, end, 1, pixel));
        size_t row_step = row ? row : copy->region[0] * pixel;
        if (!image || cg_axes(image->shape.type) == 3)
            slice = draw_pitch(d, end, 2, row_step);
        else if (image->shape.type == CG_IMAGE_1D_ARRAY && one_in(d->c, 2))
            slice = row_step; /* the specification leaves any other layout unclear */
    }
    end->row_pitch = cg_or(side->row_pitch, row);
    end->slice_pitch = cg_or(side->slice_pitch, slice);
}

/* Splits a byte offset into x, y and z. Sometimes x passes the row pitch, or y the slice. */
static void split_offset(drawing *d, cg_end *end, uint64_t offset)
{
    place pitches = cg_end_place(&d->copy, end);
    bool is_loose = one_in(d->c, 4);
    uint64_t steps[] = {1, pitches.row_pitch, pitches.slice_pitch};
    for (unsigned axis = 3; axis-- > 0;) {
        uint64_t most = offset / steps[axis];
        end->origin[axis] = axis && is_loose ? cg_between(d->c, 0, most) : most;
        offset -= end->origin[axis] * steps[axis];
    }
}

static void draw_offset(drawing *d, cg_end *end)
{
    const cg_copy *copy = &d->copy;
    uint64_t needed = cg_end_span(copy, end).end - end->object->offset;
    uint64_t spare = end->object->shape.size[0] - MIN(needed, end->object->shape.size[0]);
    /* Host memory must be aligned to the pixel; no such rule covers an offset in a buffer. */
    bool wants_pixels = end->object->shape.type == CG_HOST || !one_in(d->c, 4);
    size_t unit = cg_image_of(copy) ? (wants_pixels ? cg_copy_pixel(copy) : 1) : d->scene->unit;
    uint64_t offset = draw_start(d, 0, spare / unit) * unit;
    if (copy->rect)
        split_offset(d, end, offset);
    else
        end->origin[0] = offset;
}

static void move_if_it_fits(drawing *d, cg_end *end, cg_end moved)
{
    cg_end was = *end;
    *end = moved;
    if (!cg_copy_fits(&d->copy))
        *end = was;
}

/* Moves the destination to the source's place, right beside it, or as far out of alignment. */
static void draw_coincidence(drawing *d)
{
    cg_copy *copy = &d->copy;
    cg_end moved = copy->dst;
    unsigned axis = (unsigned)cg_between(d->c, 0, cg_region_axes(d->scene) - 1);
    if (copy->src.object == copy->dst.object) {
        memcpy(moved.origin, copy->src.origin, sizeof moved.origin);
        bool is_below = moved.origin[axis] >= copy->region[axis] && one_in(d->c, 2);
        moved.origin[axis] += is_below ? -copy->region[axis] : copy->region[axis];
    } else if (cg_object_is_image(copy->src.object) != cg_object_is_image(moved.object)) {
        return;
    } else if (d->manner == SAME_PLACE) {
        memcpy(moved.origin, copy->src.origin, sizeof moved.origin);
    } else {
        moved.origin[axis] = copy->src.origin[axis] + (one_in(d->c, 2) ? 0 : 16 * d->scene->unit);
    }
    move_if_it_fits(d, &copy->dst, moved);
}

static void draw_sequel(drawing *d, cg_end *end)
{
    const cg_copy *before = &cg_kit(d->c)->last_drawn;
    cg_end moved = end == &d->copy.src ? before->src : before->dst;
    if (moved.object != end->object || one_in(d->c, 3))
        return;
    unsigned axis = (unsigned)cg_between(d->c, 0, cg_region_axes(d->scene) - 1);
    bool has_axes = d->copy.rect || cg_object_is_image(end->object);
    if (!one_in(d->c, 4))
        moved.origin[has_axes ? axis : 0] +=
            has_axes ? before->region[axis] : cg_copy_bytes(before);
    move_if_it_fits(d, end, moved);
}

static void draw_end(drawing *d, cg_end *end, const cg_side *side)
{
    if (!end->object)
        return;
    if (cg_object_is_image(end->object)) {
        for (unsigned axis = 0; axis < 3; axis++) {
            size_t size = end->object->shape.size[axis];
            bool is_pinned =
                d->manner == COVERING && axis < cg_region_axes(d->scene) && !d->scene->same;
            end->origin[axis] =
                is_pinned ? 0 : draw_start(d, axis, size - MIN(size, d->copy.region[axis]));
        }
    } else {
        draw_pitches(d, end, side);
        draw_offset(d, end);
    }
    if (d->manner == SEQUEL)
        draw_sequel(d, end);
    else if (end == &d->copy.dst && d->copy.src.object &&
             (d->manner == SAME_PLACE ||
              (d->manner == FREE && one_in(d->c, d->scene->same ? 2 : 6))))
        draw_coincidence(d);
    for (unsigned axis = 0; axis < 3; axis++)
        end->origin[axis] = cg_or(side->origin[axis], end->origin[axis]);
}

static void draw_copy(drawing *d, unsigned halvings)
{
    const cg_scene *scene = d->scene;
    d->copy = (cg_copy){.rect = scene->rect, .command = scene->command, .data = scene->user};
    d->copy.src.object = draw_level(d, scene->src_object, &scene->src);
    d->copy.dst.object = draw_level(d, scene->dst_object, &scene->dst);
    if (scene->src.type == CG_HOST || (scene->src_object && scene->dst.type == CG_HOST))
        d->copy.blocking = cg_or(scene->blocking, scene->traits && one_in(d->c, 2));
    uint64_t call = cg_or(scene->call, CG_CALL_EVENT);
    d->copy.style = (unsigned)(call == RANDOM_CALL ? cg_between(d->c, 0, RANDOM_CALL - 1) : call);
    draw_region(d, halvings);
    draw_end(d, &d->copy.src, &scene->src);
    draw_end(d, &d->copy.dst, &scene->dst);
}

static bool is_as_wished(const drawing *d)
{
    return !(d->scene->regions && cg_overwrites(&d->copy)) &&
           !(d->copy.src.object && cg_changes_nothing(&d->copy));
}

cg_copy cg_next_copy(cg_case *c, const cg_scene *staged, bool covering)
{
    drawing d = {c, staged, .manner = choose_manner(c, staged, covering)};
    d.copy = cg_range(staged->src_object, 0, staged->dst_object, 0, 1);
    bool is_fixed = staged->sizes == CG_SIZES_FIT;
    const char *problem = NULL;
    for (unsigned attempt = 0; attempt < (is_fixed ? 1 : ATTEMPTS) && !c->stopped; attempt++) {
        if (attempt == ATTEMPTS_WITH_MANNER && !covering)
            d.manner = FREE;
        draw_copy(&d, MIN(attempt / ATTEMPTS_PER_HALVING, 63));
        if (!is_fixed && attempt < ATTEMPTS_WITH_WISHES && cg_copy_fits(&d.copy) &&
            !is_as_wished(&d))
            continue;
        problem = cg_flaw(staged, &d.copy);
        if (!problem)
            break;
    }
    if (problem)
        cg_skip(c, CG_NO_SUCH_CASE, "%s", problem);
    cg_name_copy(c, staged, &d.copy);
    return cg_kit(c)->last_drawn = d.copy;
}
