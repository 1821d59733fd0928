#include "fills.h"

#include <string.h>

const char *const pattern_sizes[] = {"1", "2", "4", "8", "16", "32", "64", "128", NULL};
const char *const pattern_kind_names[] = {"random",          "zeros",        "one_byte",
                                          "almost_one_byte", "almost_zeros", NULL};

enum {
    LONGEST_PATTERN = 128
};

/* A fill that does nothing must not pass on what the destination held. */
static void run_fill(cg_case *c, const cg_copy *copy)
{
    unsigned char held[LONGEST_PATTERN];
    while (!c->stopped) {
        cg_expected(copy->dst.object, copy->dst.origin, copy->fill->size, held);
        if (memcmp(held, copy->fill->bytes, copy->fill->size) != 0)
            break;
        cg_check(c);
        cg_refill(c, copy->dst.object);
    }
    cg_run(c, copy);
}

/* ---- Buffers -------------------------------------------------------------------------------- */

size_t pattern_size(cg_case *c)
{
    size_t size = (size_t)1 << cg_param(c, "pattern");
    if (size == LONGEST_PATTERN && !cg_device(c)->int64)
        cg_skip(c, "no cles_khr_int64", "the device has no type of %zu bytes", size);
    return size;
}

const cg_fill *pattern_fill(cg_case *c, size_t size, pattern_kind kind)
{
    unsigned char *bytes = cg_zeroed(c, size), repeated = (unsigned char)cg_between(c, 1, 255);
    for (size_t i = 0; i < size && kind != PATTERN_ZEROS && kind != PATTERN_ALMOST_ZEROS; i++)
        bytes[i] = kind == PATTERN_RANDOM ? (unsigned char)cg_random(c) : repeated;
    if (kind == PATTERN_ALMOST_ONE_BYTE)
        bytes[size - 1] ^= (unsigned char)cg_between(c, 1, 255);
    if (kind == PATTERN_ALMOST_ZEROS)
        bytes[cg_between(c, 0, size - 1)] = repeated;
    cg_fill *fill = cg_zeroed(c, sizeof *fill);
    *fill = (cg_fill){.bytes = bytes, .size = size};
    return fill;
}

typedef struct lending {
    const cg_command *fill;
    cl_event hold; /* or NULL */
    unsigned char *pattern;
} lending;

/* The pattern is ours again once the call returns, so a driver that reads it late finds another. */
static cl_int lend_pattern(const cg_call *given)
{
    const lending *lent = given->data;
    cg_call call = *given;
    call.pattern = memcpy(lent->pattern, given->pattern, given->pattern_size);
    if (lent->hold) {
        call.wait_count = 1;
        call.waits = &lent->hold;
    }
    cl_int code = lent->fill->enqueue(&call);
    for (size_t i = 0; i < call.pattern_size; i++)
        lent->pattern[i] ^= 0xa5;
    return code == CL_SUCCESS && lent->hold ? clSetUserEventStatus(lent->hold, CL_COMPLETE) : code;
}

void fill_buffer(cg_case *c, const cg_scene *scene, cg_copy *copy)
{
    copy->fill =
        pattern_fill(c, scene->unit, (pattern_kind)cg_param_or(c, "bytes", PATTERN_RANDOM));
    unsigned char *room = cg_zeroed(c, 2 * scene->unit);
    lending *lent = cg_zeroed(c, sizeof *lent);
    *lent = (lending){cg_command_for(copy), cg_param_or(c, "held", false) ? c->host->hold(c) : NULL,
                      room + -(uintptr_t)room % scene->unit};
    cg_command *command = cg_zeroed(c, sizeof *command);
    *command = (cg_command){lent->fill->name, lent->fill->rule, lend_pattern};
    copy->command = command;
    copy->data = lent;
    run_fill(c, copy);
}

/* ---- Images --------------------------------------------------------------------------------- */

typedef struct paint {
    cg_fill fill;
    cg_pixel layout;
    cg_colour colour;
    unsigned char pixel[CG_LARGEST_PIXEL];
    colour_kind plainest_wrong;
    bool has_kernel_rules; /* up to OpenCL 2.1, a fill must convert as a kernel does */
    bool was_ever_near, must_be_right;
} paint;

static cg_rightness judge(const paint *used, const void *pixel, unsigned component)
{
    cg_rightness rightness = cg_judge_encoding(&used->layout, &used->colour, pixel, component);
    /* Those rules have no formula for a channel of under 8 bits. */
    bool is_bound = rightness == CG_DOUBTFUL &&
                    (used->must_be_right || (used->has_kernel_rules &&
                                             cg_channel_of(&used->layout, component)->bits >= 8));
    return is_bound ? CG_WRONG : rightness;
}

/* The cause names the plainest kind of component that is wrong, so that a driver's bad rounding
 * cannot hide a bad region. */
static bool accepts(const cg_fill *fill, const void *pixel)
{
    static const char *const problems[] = {
        [COLOUR_BETWEEN] = "a colour between codes is stored wrongly",
        [COLOUR_OUT_OF_RANGE] = "a colour out of range is stored wrongly",
        [COLOUR_SPECIAL] = "an infinite, NaN or denormal colour is stored wrongly"};
    paint *used = fill->data;
    cg_rightness worst = CG_RIGHT;
    for (unsigned component = 0; component < 4; component++) {
        cg_rightness rightness = judge(used, pixel, component);
        worst = rightness > worst ? rightness : worst;
        if (rightness != CG_WRONG || used->plainest_wrong == COLOUR_EXACT)
            continue;
        colour_kind kind = kind_of_component(&used->layout, &used->colour, component);
        used->plainest_wrong = kind < used->plainest_wrong ? kind : used->plainest_wrong;
        used->fill.problem = problems[used->plainest_wrong];
    }
    used->fill.has_doubt = worst == CG_DOUBTFUL;
    used->was_ever_near |= used->fill.has_doubt;
    return worst != CG_WRONG;
}

const cg_fill *colour_fill(cg_case *c, const cg_pixel *layout, cg_colour colour)
{
    if (layout->channels[0].bits != 8)
        cg_skip_if_big_endian(c, "a colour in channels that are not bytes");
    paint *used = cg_zeroed(c, sizeof *used);
    used->layout = *layout;
    used->colour = colour;
    used->plainest_wrong = COLOUR_SPECIAL;
    used->has_kernel_rules = cg_device(c)->version < 220;
    cg_encode(layout, &colour, used->pixel);
    char text[CG_COLOUR_TEXT_SIZE];
    const char *title = cg_text(c, "the colour %s", cg_colour_text(layout, &colour, text));
    used->fill =
        (cg_fill){used->pixel, layout->bytes, &used->colour, accepts, used, .title = title};
    return &used->fill;
}

void hold_to_colour(const cg_fill *fill)
{
    paint *used = fill->data;
    used->must_be_right = !used->was_ever_near;
}

static cg_colour choose_colour(cg_case *c, const cg_pixel *layout)
{
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    cg_colour colour = draw_colour(c, layout, (colour_kind)cg_param_or(c, "colours", COLOUR_EXACT));
    for (size_t i = 0; i < CG_COUNT(names); i++)
        colour.u[i] = (uint32_t)cg_param_or(c, names[i], colour.u[i]);
    level_shared_components(layout, &colour);
    for (size_t i = 0; i < CG_COUNT(names); i++)
        cg_narrow_also(c, names[i], colour.u[i]);
    return colour;
}

void fill_image(cg_case *c, const cg_scene *scene, cg_copy *copy)
{
    cg_pixel layout = {0};
    cg_format_pixel((cg_format)scene->format, &layout);
    cg_colour colour = choose_colour(c, &layout);
    copy->fill = colour_fill(c, &layout, colour);
    run_fill(c, copy);
    /* Checked at once, so that a finding is about the first colour that went wrong. */
    if (!is_exact(&layout, &colour))
        cg_check(c);
}
