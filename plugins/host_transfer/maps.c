/* Maps of buffers and images: one after another, and several at once. */
#include "maps.h"

#include "delay.h"
#include "stage.h"
#include "view.h"

enum {
    MOST_MAPS = 64,
    DRAWS_PER_MAP = 16
};
/* The values of a host_access parameter. */
enum {
    HOST_ANY,
    HOST_READ_ONLY,
    HOST_WRITE_ONLY
};

#define FLAGS_PARAM(fallback) \
    CG_CHOICE("flags", fallback, map_kind_names, "read_write writes only the left half")
#define MAPPED_PARAMS TYPE_PARAM(CG_BUFFER, cg_device_type_names), CG_FORMAT_PARAM, PART_PARAM

/* clang-format off */
const cg_param_def map_params[] = {
    MAPPED_PARAMS, FLAGS_PARAM(MAP_READ), BLOCKING_PARAM(0), DELAYED_PARAM, CG_REGION_PARAMS,
    CG_ORIGIN_PARAMS("dst"), CG_IMAGE_PARAMS("dst"), CG_OBJECT_PARAMS("dst"),
    CG_CHOICE("data", 0, cg_data_names, "special: many zeros, infinities, NaNs and denormals"),
    CG_CHOICE("again", 0, cg_no_yes, "the whole object has been mapped, and then rewritten"),
    CG_CALL_PARAM, CG_END};

const cg_param_def random_map_params[] = {
    MAPPED_PARAMS, FLAGS_PARAM(CG_UNSET), MEMORY_PARAM, CG_MIPMAPS_PARAM,
    BLOCKING_PARAM(CG_UNSET), DELAYED_PARAM, CG_RANDOM_PARAMS, CG_CALL_PARAM,
    CG_PITCH_MULTIPLE_PARAM, ACCESS_PARAM, CG_END};

const cg_param_def several_maps_params[] = {
    MAPPED_PARAMS, FLAGS_PARAM(CG_UNSET), MEMORY_PARAM, CG_MIPMAPS_PARAM,
    CG_NUMBER("maps", 6, 2, MOST_MAPS, "the most that are open at once"),
    CG_CHOICE("traits", 0, cg_traits_names, "random: draw flags, alignments, padding and data"),
    CG_DRAW_PARAM,
    CG_CHOICE("nested", 0, cg_no_yes, "all start at one origin, and each is larger than the last"),
    CG_END};

const cg_param_def flat_map_params[] = {
    TYPE_PARAM(CG_IMAGE_2D, cg_image_type_names), CG_FORMAT_PARAM, MEMORY_PARAM, CG_END};
/* clang-format on */

static cg_scene map_scene(cg_case *c)
{
    static const uint64_t strictest[] = {[MAP_READ] = HOST_READ_ONLY,
                                         [MAP_WRITE] = HOST_WRITE_ONLY,
                                         [MAP_READ_WRITE] = HOST_ANY,
                                         [MAP_INVALIDATE] = HOST_WRITE_ONLY};
    cg_scene scene = object_scene(c, cg_param(c, "type"));
    /* Read back through a map, a write that was never written back would pass. */
    scene.via = CG_VIA_TRANSFER;
    uint64_t kind = cg_param_or(c, "flags", MAP_READ_WRITE), *access = &scene.dst.host_access;
    if (*access == CG_UNSET)
        *access = scene.traits == true && cg_between(c, 0, 1) ? strictest[kind] : HOST_ANY;
    if (*access != HOST_ANY && *access != strictest[kind])
        cg_skip(c, CG_NO_SUCH_CASE, "the host access flag forbids that map");
    return scene;
}

static view draw_view(cg_case *c, const cg_copy *copy)
{
    uint64_t kind = cg_between(c, MAP_READ, MAP_INVALIDATE), blocking = cg_between(c, 0, 1);
    return (view){mapping_of(copy), (enum map_kind)cg_param_or(c, "flags", kind),
                  cg_param_or(c, "blocking", blocking), copy->style, NULL};
}

static void map_once(cg_case *c, view *one)
{
    open_view(c, one);
    use_view(c, one);
    close_view(c, one);
    cg_check(c);
}

/* `user` is whether the object has been mapped before. */
static void perform(cg_case *c, const cg_scene *staged, cg_copy *copy)
{
    bool *is_used = staged->user;
    view one = draw_view(c, copy);
    cg_object *object = copy->dst.object;
    if (cg_param_or(c, "again", false)) {
        cg_copy all = cg_whole(NULL, object);
        map_once(c, &(view){mapping_of(&all), one.kind, .blocking = true});
        *is_used = true;
    }
    cg_narrow_also(c, "flags", one.kind);
    cg_narrow_also(c, "blocking", one.blocking);
    cg_narrow_also(c, "again", *is_used);
    delay_queue(c);
    /* Whatever copy the host has becomes stale, so the map must fetch the data. */
    if (*is_used || object->host || cg_param(c, "delayed"))
        cg_refill(c, object);
    *is_used = true;
    map_once(c, &one);
}

void map_regions(cg_case *c)
{
    cg_scene scene = map_scene(c);
    scene.general = "map";
    scene.general_params = map_params;
    scene.perform = perform;
    scene.user = cg_zeroed(c, sizeof(bool));
    cg_play(c, &scene);
}

static bool clash(const view *one, const view *other)
{
    const cg_mapping *a = &one->mapping, *b = &other->mapping;
    if (a->object != b->object || (one->kind == MAP_READ && other->kind == MAP_READ))
        return false;
    for (unsigned axis = 0; axis < 3; axis++)
        if (a->origin[axis] >= b->origin[axis] + b->region[axis] ||
            b->origin[axis] >= a->origin[axis] + a->region[axis])
            return false;
    return true;
}

/* A driver that knows maps by their pointer takes each of these for the first. Map `index` reaches
 * that far on the way from the first one's origin to the object's far corner. */
static void nest(cg_mapping *mapping, const cg_mapping *first, size_t index, size_t count)
{
    *mapping = *first;
    for (unsigned axis = 0; axis < 3; axis++) {
        size_t room = first->object->shape.size[axis] - first->origin[axis];
        mapping->region[axis] = 1 + (room - 1) * index / (count - 1);
    }
}

static size_t draw_views(cg_case *c, const cg_scene *staged, view *views)
{
    size_t count = 0, wanted = cg_param(c, "maps");
    for (size_t draw = 0; draw < wanted * DRAWS_PER_MAP && count < wanted; draw++) {
        cg_copy copy = cg_next_copy(c, staged, false);
        views[count] = draw_view(c, &copy);
        /* The same region twice may well give the same pointer, to be unmapped twice. */
        if (count == 1 && cg_between(c, 0, 1))
            views[count].mapping = views[0].mapping;
        if (cg_param(c, "nested"))
            nest(&views[count].mapping, &views[0].mapping, count, wanted);
        size_t other = 0;
        while (other < count && !clash(&views[count], &views[other]))
            other++;
        count += other == count;
    }
    return count;
}

void map_several(cg_case *c)
{
    cg_scene scene = map_scene(c);
    scene.sizes = CG_SIZES_EDGES;
    const cg_scene *staged = cg_stage(c, &scene);
    cg_refill(c, staged->dst_object);
    view views[MOST_MAPS];
    size_t count = draw_views(c, staged, views);
    for (size_t i = 0; i < count; i++)
        open_view(c, &views[i]);
    /* In any order, and each only when others have gone: their unmaps must leave it usable. */
    for (; count; count--) {
        view *next = &views[cg_between(c, 0, count - 1)];
        use_view(c, next);
        /* Commands may read an object that is mapped only for reading. */
        if (cg_param(c, "flags") == MAP_READ)
            cg_check(c);
        close_view(c, next);
        CG_CALL(c, clFinish(c->queue));
        *next = views[count - 1];
    }
    cg_check(c);
}

void map_flat_image(cg_case *c)
{
    cg_scene scene = map_scene(c);
    cg_type type = (cg_type)scene.dst.type;
    if (cg_axes(type) == 3 || type == CG_IMAGE_1D_ARRAY)
        cg_skip(c, CG_NO_SUCH_CASE, "a %s has slices", cg_type_title(type));
    cg_copy copy = cg_next_copy(c, cg_stage(c, &scene), false);
    view with = {mapping_of(&copy), MAP_READ, .blocking = true}, without = with;
    if (c->stopped)
        return;
    cl_int code = CL_SUCCESS;
    without.mapping.pointer =
        clEnqueueMapImage(c->queue, copy.dst.object->mem, CL_TRUE, CL_MAP_READ, (size_t[4]){0},
                          copy.region, &without.mapping.row_pitch, NULL, 0, NULL, NULL, &code);
    CG_OK(c, code, "clEnqueueMapImage");
    use_view(c, &without);
    close_view(c, &without);
    map_once(c, &with);
    /* The specification does not say whether a 1D buffer image counts as a 1D image here. */
    if (with.mapping.slice_pitch)
        (type == CG_IMAGE_1D_BUFFER ? cg_warn : cg_fail)(
            c, "clEnqueueMapImage: the slice pitch of a 1D or 2D image is not 0",
            "Mapping Image Objects: for a 1D and 2D image, zero is returned",
            "it was 1 before the call, and is %zu after it, for a %s", with.mapping.slice_pitch,
            cg_type_title(type));
}
