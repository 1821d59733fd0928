/* A test made from parameters: two objects, and one or more transfers between them.
 *
 * A test declares those of the standard parameters that it wants, calls cg_scene_of, sets what it
 * fixes itself, and calls cg_play. What is still CG_UNSET is then drawn from the case's seed or,
 * under CG_SIZES_FIT, given a plain value. A failure names the one transfer at fault as a case of
 * the `general` test, whose parameters the runner can then shrink. */
#ifndef CLGAUGE_SCENE_H
#define CLGAUGE_SCENE_H

#include <clgauge/copy.h>
#include <clgauge/declare.h>

#ifdef __cplusplus
extern "C" {
#endif

enum cg_sizes {
    CG_SIZES_EDGES,  /* small, and mostly at or beside a power of two */
    CG_SIZES_RANDOM, /* images: 16 to a 32nd of the device's limit on each axis */
    CG_SIZES_MAX,    /* the device's limit on one axis */
    CG_SIZES_LARGE,  /* nearly `limit` bytes, and long on every axis */
    CG_SIZES_FIT     /* just larger than the region needs; nothing is drawn */
};

enum cg_same {
    CG_TWO_OBJECTS,
    CG_ONE_OBJECT,
    CG_SIBLINGS /* two sub-buffers of one buffer */
};

/* Choices for parameters. */
extern const char *const cg_sizes_names[], *const cg_same_names[], *const cg_no_yes[];
extern const char *const cg_access_names[], *const cg_data_names[], *const cg_traits_names[];
extern const char *const cg_host_access_names[], *const cg_regions_names[], *const cg_call_names[];

/* Each field is the parameter of that name with src_ or dst_ before it, or the one in its comment.
 */
typedef struct cg_side {
    uint64_t type;    /* from, to. The source's stays CG_UNSET if there is none, as in a fill. */
    uint64_t size[3]; /* _size or _width, _height, _depth */
    uint64_t levels, memory, access, host_access, align, row_pad, slice_pad, pinned, part;
    /* The rest may differ from one transfer to the next. */
    uint64_t origin[3]; /* src or _x, _y, _z */
    uint64_t level, row_pitch, slice_pitch;
} cg_side;

typedef struct cg_scene {
    cg_side src, dst;
    uint64_t region[3]; /* size or width, height, depth */
    uint64_t format, same, via, data, blocking, call;
    uint64_t sizes, axis, length, limit, traits, mipmaps, copies, regions, pitch_multiple;

    /* No parameter sets the rest. */
    bool rect;
    bool cover;     /* the first transfer is as large as both objects allow */
    bool one_event; /* only the first transfer has an event, and it is profiled on any queue */
    size_t unit;    /* offsets and sizes in buffers are multiples of this; 0 means 1 */
    const char *general;
    const cg_param_def *general_params;
    /* Called for each transfer in place of cg_run, if set. */
    void (*perform)(cg_case *c, const struct cg_scene *scene, cg_copy *copy);
    void *user; /* for `perform`, and the `data` of `command` */
    /* For an extension: its command, and its kinds of memory. Each may be NULL. */
    const cg_command *command;
    const cg_allocator *src_allocator, *dst_allocator;
    /* For cg_break_rule: `command` has a transfer's arguments but not its effect, as a map does. */
    bool moves_nothing;
    uint32_t measure_flags; /* for cg_measure_scene to pass on to cg_measure */

    /* Set by cg_stage. */
    cg_object *src_object, *dst_object;
    size_t extent[3]; /* of the largest rectangle to draw */
} cg_scene;

cg_scene cg_scene_of(cg_case *c);
/* Stages the scene, makes its transfers and checks everything. With neither a source nor `perform`,
 * it fills a buffer or memory with random patterns of `unit` bytes. */
void cg_play(cg_case *c, const cg_scene *scene);
/* The same for a benchmark: times one transfer. `perform` is not used. */
void cg_measure_scene(cg_case *c, const cg_scene *scene);

/* The parts of cg_play. cg_stage settles sizes and traits and makes the objects. Its result lasts
 * until the case ends, and its origins, pitches and region may be set between transfers. */
cg_scene *cg_stage(cg_case *c, const cg_scene *given);
void cg_play_staged(cg_case *c, const cg_scene *staged);
/* A legal transfer, which findings will name. Parameters that allow none are a skip. */
cg_copy cg_next_copy(cg_case *c, const cg_scene *staged, bool covering);
/* Adds a parameter of the general test to the name of that transfer. */
void cg_narrow_also(cg_case *c, const char *name, uint64_t value);

/* Makes illegal calls that break one rule each, from a legal transfer between the scene's types.
 * docs/plugins.md lists the rules. One that the command does not have is a skip. */
void cg_break_rule(cg_case *c, const cg_scene *given, const char *name);

/* For the choices of a `rule` parameter: those of every command, and of all that have a region. */
#define CG_COMMON_RULES \
    "past_end", "too_large", "far_origin", "wrapped_origin", "wrapped_size", "null_object", \
        "wrong_object", "other_context", "wait_list"
#define CG_REGION_RULES "past_last_row", "past_last_slice", "empty_region", "null_origin"

/* ---- The standard parameters. `side` is "src" or "dst". ------------------------------------ */

#define CG_MOST_ROWS (4 * CG_GIB)

/* clang-format off */
#define CG_SIZE_PARAM(side) \
    CG_BYTES(side "_size", CG_UNSET, 1, CG_TIB, "of the object; by default, past the region's end")
#define CG_RANGE_PARAMS(side) CG_BYTES(side, 0, 0, CG_TIB, "offset"), CG_SIZE_PARAM(side)
#define CG_REGION_PARAMS \
    CG_NUMBER("width", CG_UNSET, 1, CG_TIB, "of the region; by default, all that fits"), \
    CG_NUMBER("height", CG_UNSET, 1, CG_MOST_ROWS, "rows, or layers of a 1D array"), \
    CG_NUMBER("depth", CG_UNSET, 1, CG_MOST_ROWS, "slices, or layers of a 2D array")
#define CG_ORIGIN_PARAMS(side) \
    CG_NUMBER(side "_x", 0, 0, CG_TIB, "origin: pixels in an image, else bytes"), \
    CG_NUMBER(side "_y", 0, 0, CG_MOST_ROWS, "origin: row, or layer of a 1D array"), \
    CG_NUMBER(side "_z", 0, 0, CG_MOST_ROWS, "origin: slice, or layer of a 2D array")
#define CG_PITCH_PARAMS(side) \
    CG_BYTES(side "_row_pitch", 0, 0, CG_TIB, "as given to the call; 0 is tight"), \
    CG_BYTES(side "_slice_pitch", 0, 0, CG_TIB, "as given to the call; 0 is tight")
#define CG_IMAGE_PARAMS(side) \
    CG_NUMBER(side "_width", CG_UNSET, 1, CG_TIB, \
              "of the object, in bytes unless it is an image; by default, past the region's end"), \
    CG_NUMBER(side "_height", CG_UNSET, 1, CG_MOST_ROWS, "of the image"), \
    CG_NUMBER(side "_depth", CG_UNSET, 1, CG_MOST_ROWS, "of the image"), \
    CG_NUMBER(side "_row_pad", 0, 0, 65536, "spare pixels in a row of the image's memory"), \
    CG_NUMBER(side "_slice_pad", 0, 0, 4096, "spare rows in a slice of the image's memory"), \
    CG_NUMBER(side "_levels", 1, 1, 40, "mip levels of the image"), \
    CG_NUMBER(side "_level", 0, 0, 39, "the mip level that the transfer uses")
#define CG_MEMORY_PARAM(side, fallback) \
    CG_CHOICE(side "_memory", fallback, cg_backing_names, "what the object is made from")
#define CG_ACCESS_PARAMS(side, fallback) \
    CG_CHOICE(side "_access", fallback, cg_access_names, "the object's kernel access flag"), \
    CG_CHOICE(side "_host_access", fallback, cg_host_access_names, "its host access flag")
#define CG_OBJECT_PARAMS(side) \
    CG_MEMORY_PARAM(side, 0), CG_ACCESS_PARAMS(side, 0), \
    CG_NUMBER(side "_align", 0, 0, 4095, \
              "bytes past a page for host memory; further alignments into a sub-buffer's parent")
#define CG_FORMAT_PARAM CG_IMAGE_FORMAT("format", CG_RGBA8, "of the images")
#define CG_MIPMAPS_PARAM CG_CHOICE("mipmaps", 0, cg_no_yes, "random levels of mipmapped images")
#define CG_SAME_PARAM CG_CHOICE("same", 0, cg_same_names, "whether both ends share their memory")
#define CG_SET_UP_PARAMS \
    CG_CHOICE("via", 0, cg_via_names, "how objects are written and read back"), \
    CG_CHOICE("data", 0, cg_data_names, "special: many zeros, infinities, NaNs and denormals")
#define CG_PART_PARAM(name) \
    CG_CHOICE(name, 0, cg_no_yes, "yes: a sub-buffer of a larger buffer that is made that way")
#define CG_CALL_PARAM \
    CG_CHOICE("call", 0, cg_call_names, \
              "whether it asks for an event, and has a wait list; random: drawn for each transfer")
#define CG_PITCH_MULTIPLE_PARAM \
    CG_NUMBER("pitch_multiple", CG_UNSET, 1, 65536, \
              "drawn row pitches are multiples of this many pixels, or bytes of a rectangle")
/* All that it takes to name one transfer to, from or between images. */
#define CG_IMAGE_TRANSFER_PARAMS \
    CG_FORMAT_PARAM, CG_REGION_PARAMS, CG_ORIGIN_PARAMS("src"), CG_ORIGIN_PARAMS("dst"), \
    CG_IMAGE_PARAMS("src"), CG_IMAGE_PARAMS("dst"), CG_OBJECT_PARAMS("src"), \
    CG_OBJECT_PARAMS("dst"), CG_SET_UP_PARAMS
#define CG_DRAW_PARAM CG_NUMBER("draw", 0, 0, 1000000000, "each number gives another random case")
#define CG_REGIONS_PARAM \
    CG_CHOICE("regions", 0, cg_regions_names, \
              "apart: random regions avoid each other, so that one read-back checks them all")
#define CG_RULE_PARAM(rules) CG_CHOICE("rule", 0, rules, "the one that the calls break")
#define CG_AXIS_PARAM CG_NUMBER("axis", 0, 0, 2, "the long one: 0 is x")
#define CG_LIMIT_PARAM \
    CG_BYTES("limit", CG_UNSET, 64, CG_TIB, \
             "on an object; by default 256 MiB for max and large, else a quarter of the largest " \
             "allocation")
#define CG_DRAWN_OBJECT_PARAMS \
    CG_CHOICE("sizes", 0, cg_sizes_names, \
              "edges: small, near powers of two; random: larger; max: the device's limit on `axis`; " \
              "large: nearly `limit`"), \
    CG_AXIS_PARAM, \
    CG_NUMBER("length", CG_UNSET, 1, CG_TIB, "of the objects along `axis`; the others are short"), \
    CG_LIMIT_PARAM, \
    CG_CHOICE("traits", 0, cg_traits_names, \
              "random: draw flags, host pointers, alignments, padding, data and the set-up route")
#define CG_RANDOM_PARAMS \
    CG_DRAWN_OBJECT_PARAMS, \
    CG_NUMBER("copies", 9, 1, 4096, "transfers: one as large as can be, then random ones"), \
    CG_REGIONS_PARAM, \
    CG_DRAW_PARAM
/* clang-format on */

#ifdef __cplusplus
}
#endif
#endif
