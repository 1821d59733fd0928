#include "verdict.h"

#include "kernels.h"

#include <string.h>

/* One read, and what it should have given. */
typedef struct sample {
    const probe *at[3];
    whereabouts where;
    unsigned char pixel[CG_LARGEST_PIXEL];
    cg_colour expected;
    const cg_colour *found;
} sample;

typedef struct tally {
    size_t count;
    sample first;
} tally;

typedef struct judging {
    const reading *read;
    unsigned first, last;
    cg_pixel layout;
    cg_colour border;
    bool embedded;
    tally wrong[4][WHEREABOUTS_COUNT];
} judging;

static void expect(const judging *j, sample *s)
{
    size_t origin[3];
    s->where = INSIDE;
    for (unsigned axis = 0; axis < 3; axis++) {
        origin[axis] = s->at[axis]->pixel;
        s->where = s->at[axis]->where > s->where ? s->at[axis]->where : s->where;
    }
    if (s->where == ON_THE_BORDER) {
        s->expected = j->border;
        return;
    }
    cg_expected(j->read->image, origin, j->layout.bytes, s->pixel);
    s->expected = cg_decode(&j->layout, s->pixel);
}

static bool is_right(const judging *j, const sample *s, unsigned component)
{
    if (s->found->u[component] == s->expected.u[component])
        return true;
    if (s->where != ON_THE_BORDER)
        return cg_may_decode_to(&j->layout, s->pixel, s->found, component, j->embedded);
    /* The list of border colours leaves out this one order. */
    if (component == 3 &&
        cg_format_to_cl(j->read->image->shape.format).image_channel_order == CL_sRGB)
        return true;
    return cg_has_float_colours(&j->layout) && s->found->f[component] == s->expected.f[component];
}

static void count_wrong(judging *j)
{
    const probe_grid *grid = &j->read->grid;
    sample s = {.found = j->read->colours};
    for (size_t z = 0; z < grid->counts[2]; z++)
        for (size_t y = 0; y < grid->counts[1]; y++)
            for (size_t x = 0; x < grid->counts[0]; x++, s.found++) {
                s.at[0] = &grid->axes[0][x];
                s.at[1] = &grid->axes[1][y];
                s.at[2] = &grid->axes[2][z];
                expect(j, &s);
                for (unsigned component = j->first; component <= j->last; component++) {
                    tally *kind = &j->wrong[component][s.where];
                    if (!is_right(j, &s, component) && kind->count++ == 0)
                        kind->first = s;
                }
            }
}

/* "(1, 2)", with as many numbers as the image has axes. */
static const char *point_text(cg_case *c, const judging *j, const double numbers[3])
{
    const char *text = "";
    for (unsigned axis = 0; axis < 3 && axis < cg_axes(j->read->image->shape.type); axis++)
        text = cg_text(c, "%s%s%.9g", text, axis ? ", " : "", numbers[axis]);
    return cg_text(c, "(%s)", text);
}

/* The pixel next to the right one that holds what was found, if there is just one. */
static const char *provenance(cg_case *c, const judging *j, const sample *s)
{
    const cg_object *image = j->read->image;
    double match[3] = {0};
    unsigned matches = 0;
    for (unsigned neighbour = 0; neighbour < 27; neighbour++) {
        size_t origin[3];
        bool exists = true;
        for (unsigned axis = 0, rest = neighbour; axis < 3; axis++, rest /= 3) {
            origin[axis] = s->at[axis]->pixel + rest % 3 - 1;
            exists = exists && origin[axis] < image->shape.size[axis];
        }
        if (!exists)
            continue;
        unsigned char pixel[CG_LARGEST_PIXEL];
        cg_expected(image, origin, j->layout.bytes, pixel);
        cg_colour colour = cg_decode(&j->layout, pixel);
        if (memcmp(colour.u, s->found->u, sizeof colour.u) != 0)
            continue;
        matches++;
        for (unsigned axis = 0; axis < 3; axis++)
            match[axis] = (double)origin[axis];
    }
    return matches == 1 ? cg_text(c, ", which pixel %s holds", point_text(c, j, match)) : "";
}

static const char *sample_text(cg_case *c, const judging *j, const sample *s)
{
    double given[3], pixel[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        const probe *at = s->at[axis];
        given[axis] =
            has_floats(&j->read->how) ? (double)at->coordinate.real : (double)at->coordinate.whole;
        pixel[axis] = (double)at->pixel;
    }
    char expected[CG_COLOUR_TEXT_SIZE], found[CG_COLOUR_TEXT_SIZE];
    return cg_text(c, "at %s, expected %s from %s and found %s%s", point_text(c, j, given),
                   cg_colour_text(&j->layout, &s->expected, expected),
                   s->where == ON_THE_BORDER ? "the border"
                                             : cg_text(c, "pixel %s", point_text(c, j, pixel)),
                   cg_colour_text(&j->layout, s->found, found), provenance(c, j, s));
}

static void report(cg_case *c, const judging *j, unsigned component, const tally *wrong,
                   size_t reads)
{
    static const char *const ordinals[] = {"first", "second", "third", "fourth"};
    static const struct {
        const char *place, *rule;
    } kinds[] = {
        [INSIDE] = {"inside the image", "Addressing and Filter Modes, and Conversion Rules: a "
                                        "read gives the nearest pixel, converted"},
        [PAST_THE_LAYERS] = {"past the layers of an array",
                             "Selecting an Image From an Image Array: the layer is clamped"},
        [PAST_THE_EDGE] = {"past the image's edge",
                           "Addressing and Filter Modes: the addressing mode picks the pixel"},
        [ON_THE_BORDER] = {"of the border colour", "Determining the Border Color or Value"}};
    const sample *s = &wrong->first;
    const char *place = kinds[s->where].place, *rule = kinds[s->where].rule;
    if (s->where != ON_THE_BORDER && !cg_channel_of(&j->layout, component)) {
        place = "for a channel that the image lacks";
        rule =
            "Mapping Image Channels to Color Values: absent colours read as 0, absent alpha as 1";
    } else if (s->where == INSIDE && j->read->how.coords == COORDS_NORMALIZED) {
        place = "at normalized coordinates inside the image"; /* scaling has bugs of its own */
    }
    const cg_shape *shape = &j->read->image->shape;
    const double size[3] = {(double)shape->size[0], (double)shape->size[1], (double)shape->size[2]};
    char format[CG_FORMAT_NAME_SIZE];
    cg_fail(c, cg_text(c, "read_image: wrong %s component %s", ordinals[component], place), rule,
            "%zu of %zu reads by %s from the %s %s %s; the first %s", wrong->count, reads,
            read_functions[read_function_for(&j->layout)], cg_format_name(shape->format, format),
            cg_type_title(shape->type), point_text(c, j, size), sample_text(c, j, s));
}

void judge_reading(cg_case *c, const reading *read, unsigned first, unsigned last)
{
    if (c->stopped)
        return;
    judging j = {read,
                 first,
                 last,
                 layout_of(read->image),
                 cg_border_colour(read->image->shape.format),
                 .embedded = cg_device(c)->embedded};
    count_wrong(&j);
    size_t reads = read->grid.counts[0] * read->grid.counts[1] * read->grid.counts[2];
    c->host->checked(c, 1, reads * (last - first + 1) * sizeof(uint32_t));
    for (unsigned component = first; component <= last; component++)
        for (unsigned where = 0; where < WHEREABOUTS_COUNT && !c->stopped; where++)
            if (j.wrong[component][where].count)
                report(c, &j, component, &j.wrong[component][where], reads);
}
