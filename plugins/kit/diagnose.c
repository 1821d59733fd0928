#include "diagnose.h"

#include "access.h"
#include "damage.h"
#include "pattern.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct point {
    uint64_t x, y, z;
    unsigned axes; /* 0 for a plain byte offset */
} point;

/* In pixels for an image, and by the pitches of `copy` for one end of a rectangle. */
static point locate(const cg_object *object, const cg_copy *copy, const cg_end *end,
                    uint64_t position)
{
    uint64_t at = position - object->offset;
    place grid = {0, object->row_pitch, object->slice_pitch};
    unsigned axes = cg_axes(object->shape.type);
    if (!cg_is_image(object->shape.type)) {
        if (!copy || !copy->rect || end->object != object)
            return (point){.x = at};
        grid = cg_end_place(copy, end);
        axes = 3;
    }
    uint64_t in_slice = at % grid.slice_pitch;
    return (point){in_slice % grid.row_pitch / object->pixel, in_slice / grid.row_pitch,
                   at / grid.slice_pitch, axes};
}

static const char *point_text(cg_case *c, point at)
{
    if (at.axes == 3)
        return cg_text(c, "(%" PRIu64 ", %" PRIu64 ", %" PRIu64 ")", at.x, at.y, at.z);
    if (at.axes == 2)
        return cg_text(c, "(%" PRIu64 ", %" PRIu64 ")", at.x, at.y);
    return cg_text(c, "%s %" PRId64, at.axes ? "pixel" : "byte", (int64_t)at.x);
}

static const char *hex(cg_case *c, const unsigned char *bytes, size_t count)
{
    char *text = cg_zeroed(c, 3 * count + 1);
    for (size_t i = 0; i < count; i++)
        snprintf(text + 3 * i, 4, " %02x", bytes[i]);
    return text + 1;
}

static const char *object_text(cg_case *c, const cg_object *object)
{
    const size_t *size = object->shape.size;
    const char *title = cg_title(object);
    if (!cg_is_image(object->shape.type))
        return cg_text(c, "%s%s of %zu bytes", object->parent ? "sub-" : "", title, size[0]);
    char name[CG_FORMAT_NAME_SIZE];
    point corner = {size[0], size[1], size[2], MAX(cg_axes(object->shape.type), 2)};
    return cg_text(c, "%s %s %s%s", cg_format_name(object->shape.format, name), title,
                   point_text(c, corner),
                   object->shape.levels > 1 ? cg_text(c, " at level %u", object->level) : "");
}

/* Finds the wrong bytes in the pattern of `from`. Every word of a pattern tells its position. */
static bool find_in(const cg_object *from, const spot *wrong, uint64_t *position)
{
    const store *block = from->model->store;
    for (size_t length = wrong->length; length >= 4; length--)
        for (size_t shift = 0; shift < 4 && shift + 4 <= length; shift++) {
            uint32_t word;
            memcpy(&word, wrong->found + shift, sizeof word);
            *position = cg_pattern_position(block->held.key, word) - shift;
            if (*position < block->bytes &&
                cg_pattern_matches(block->held.key, *position, wrong->found, length))
                return true;
        }
    return false;
}

static const char *from_source(cg_case *c, const spot *wrong, const cg_copy *copy, point here,
                               uint64_t position)
{
    const cg_object *source = copy->src.object;
    point is = locate(source, copy, &copy->src, position);
    if (!wrong->owner || position < source->offset)
        return cg_text(c, "that is the source's %s",
                       point_text(c, position < source->offset
                                         ? (point){position - source->offset, 0, 0, 0}
                                         : is));
    if (position == wrong->owner_from)
        return "that is what the source held before an earlier command wrote to it";
    point ought = locate(source, copy, &copy->src, wrong->owner_from);
    if (here.axes > 1 && is.axes > 1 && is.x == ought.x && is.z == ought.z)
        return cg_text(c, "row %" PRIu64 " holds source row %" PRIu64 ", not %" PRIu64, here.y,
                       is.y, ought.y);
    return cg_text(c, "that is the source's %s, not its %s", point_text(c, is),
                   point_text(c, ought));
}

/* Where the wrong bytes came from, or NULL. */
static const char *provenance(cg_case *c, const sighting *seen, const spot *wrong,
                              const cg_copy *copy, point here)
{
    static const unsigned char zeros[SHOWN_BYTES];
    uint64_t position;
    if (wrong->owner) {
        contents before = {seen->expected.key, seen->expected.special, wrong->owner->below};
        if (cg_contents_match(before, wrong->position, wrong->found, wrong->length))
            return "that is what it held before";
    }
    if (memcmp(wrong->found, zeros, wrong->length) == 0)
        return NULL;
    if (copy && copy->src.object && find_in(copy->src.object, wrong, &position))
        return from_source(c, wrong, copy, here, position);
    if (find_in(seen->object, wrong, &position) && position >= seen->object->offset)
        return cg_text(c, "that is its own %s",
                       point_text(c, locate(seen->object, NULL, NULL, position)));
    return NULL;
}

static const char *spot_text(cg_case *c, const sighting *seen, const spot *wrong,
                             const cg_copy *copy)
{
    const cg_object *object = seen->object;
    point here = {.x = wrong->position - object->offset};
    if (here.x < cg_padded_bytes(object))
        here = locate(object, copy, copy ? &copy->dst : NULL, wrong->position);
    const char *origin = provenance(c, seen, wrong, copy, here);
    return cg_text(c, "at %s of the %s, expected %s and found %s%s%s", point_text(c, here),
                   object_text(c, object), hex(c, wrong->expected, wrong->length),
                   hex(c, wrong->found, wrong->length), origin ? ": " : "", origin ? origin : "");
}

/* The unchecked command whose region is closest to a byte. */
static const patch *nearest_command(const sighting *seen, uint64_t position)
{
    const patch *nearest = NULL;
    uint64_t least = UINT64_MAX;
    for (const patch *over = seen->expected.top; over && over != seen->checked;
         over = over->below) {
        uint64_t distance = position < over->box.to.offset ? over->box.to.offset - position
                            : position >= over->box.end    ? position - over->box.end
                                                           : 0;
        if (over->copy && distance < least) {
            least = distance;
            nearest = over;
        }
    }
    return nearest;
}

static void warn(cg_case *c, const sighting *seen, const damage *found)
{
    static const char by_kernels[] =
        "Conversion Rules: kernels may do this; transfers are not mentioned";
    static const struct {
        const char *cause, *rule;
    } changes[] = {
        [LEEWAY_NAN] = {"a NaN became another NaN", by_kernels},
        [LEEWAY_DENORMAL] = {"a denormal became zero", by_kernels},
        [LEEWAY_SNORM] = {"one SNORM code for -1 became the other", by_kernels},
        [LEEWAY_COLOUR] = {"clEnqueueFillImage: a colour is not stored as a kernel would write it",
                           "Filling Image Objects: the colour is converted, but no rule is named "
                           "for it"},
        [LEEWAY_PADDING] = {"an image's padding changed",
                            "Image Descriptor: nothing protects the padding"}};
    const spot *first = &found->doubtful;
    const excuse *doubt = &found->doubt;
    const char *cause = changes[doubt->kind].cause;
    const char *what = doubt->kind == LEEWAY_COLOUR && doubt->fill->title
                           ? cg_text(c, "%s was stored another way", doubt->fill->title)
                           : cause;
    const char *message =
        cg_text(c, "%s, %" PRIu64 " times; the first %s", what, first->count,
                spot_text(c, seen, first, first->owner ? first->owner->copy : NULL));
    const patch *culprit = doubt->inherited_from ? doubt->inherited_from : first->owner;
    cg_finding finding = {sizeof finding, CG_WARN, cause, changes[doubt->kind].rule, message, NULL};
    cg_report(c, &finding, culprit ? &culprit->made_by : &seen->latest);
}

static const char *count_text(cg_case *c, const damage *found)
{
    const char *guards = found->guard.count ? cg_text(c, ", %" PRIu64 " around the host's memory",
                                                      found->guard.count)
                                            : "";
    return cg_text(c, "wrong bytes: %s%" PRIu64 " inside the region, %" PRIu64 " outside%s",
                   found->is_partial ? "at least " : "", found->inside.count, found->outside.count,
                   guards);
}

void cg_diagnose(cg_case *c, const sighting *seen)
{
    damage *found = &(damage){0};
    cg_kit(c)->differences++;
    cg_survey(c, seen, found);
    const spot *first = found->inside.count    ? &found->inside
                        : found->outside.count ? &found->outside
                                               : &found->guard;
    if (!first->count) {
        if (found->doubt.kind)
            warn(c, seen, found);
        return;
    }
    const patch *culprit = first->owner ? first->owner : nearest_command(seen, first->position);
    const cg_copy *copy = culprit ? culprit->copy : NULL;
    step blamed = culprit ? culprit->made_by : seen->latest;
    const char *where = spot_text(c, seen, first, copy);
    cg_finding finding = {sizeof finding, CG_FAIL, .picture = cg_draw(c, seen, found)};
    if (seen->shown_by && !first->owner) {
        blamed = seen->latest;
        finding.cause = cg_text(c, "%s: the host sees wrong bytes", seen->shown_by->name);
        finding.rule =
            cg_text(c, "%s: the host sees the region's latest data", seen->shown_by->rule);
        finding.message = cg_text(c, "%" PRIu64 " wrong bytes; the first %s",
                                  found->inside.count + found->outside.count, where);
        cg_check_twin(c, seen->object);
    } else if (blamed.command) {
        const char *problem = first == &found->inside  ? "wrong bytes inside the region"
                              : first == &found->guard ? "bytes changed around the host's memory"
                              : culprit                ? "bytes changed outside the region"
                                        : "bytes changed in its source, or in another object";
        if (first == &found->inside && copy && copy->fill && copy->fill->problem)
            problem = copy->fill->problem;
        finding.cause = cg_text(c, "%s: %s", blamed.command->name, problem);
        finding.rule = cg_text(c, "%s: the region gets the data, and no other byte changes",
                               blamed.command->rule);
        finding.message = cg_text(c, "%s; the first %s", count_text(c, found), where);
        if (copy && copy->fill && copy->fill->title)
            finding.message = cg_text(c, "with %s, %s", copy->fill->title, finding.message);
        /* If objects like these do not even keep their data, the command is not to blame. */
        cg_check_twin(c, seen->object);
        if (copy && copy->src.object)
            cg_check_twin(c, copy->src.object);
    } else {
        const char *reader = seen->read_by ? seen->read_by : "the host";
        finding.cause = cg_text(c, "a new %s does not read back through %s as it was written",
                                cg_title(seen->object), reader);
        finding.rule = "Memory Objects: an object holds the data that it was given";
        finding.message = cg_text(c, "before any command under test, %s", where);
    }
    /* Not cg_report: if a twin stopped the case with a skip or an error, this outweighs it. */
    c->host->narrow(c, blamed.narrow ? blamed.narrow(c, blamed.narrow_data) : NULL);
    c->host->report(c, &finding);
    /* The damage may reach past the guards, into the worker's own memory. */
    if (found->guard.count)
        c->host->abandon(c);
}
