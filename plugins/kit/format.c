#include <clgauge/format.h>

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct channel_order {
    cl_channel_order code;
    const char *name;
    const char *channels; /* in memory order; x is spare */
} channel_order;

static const channel_order orders[] = {
    {CL_R, "R", "r"},
    {CL_A, "A", "a"},
    {CL_INTENSITY, "INTENSITY", "i"},
    {CL_LUMINANCE, "LUMINANCE", "l"},
    {CL_DEPTH, "DEPTH", "d"},
    {CL_RG, "RG", "rg"},
    {CL_RA, "RA", "ra"},
    {CL_Rx, "Rx", "rx"},
    {CL_RGx, "RGx", "rgx"},
    {CL_RGB, "RGB", "rgb"},
    {CL_RGBx, "RGBx", "rgbx"},
    {CL_RGBA, "RGBA", "rgba"},
    {CL_BGRA, "BGRA", "bgra"},
    {CL_ARGB, "ARGB", "argb"},
    {CL_ABGR, "ABGR", "abgr"},
    {CL_sRGB, "sRGB", "rgb"},
    {CL_sRGBx, "sRGBx", "rgbx"},
    {CL_sRGBA, "sRGBA", "rgba"},
    {CL_sBGRA, "sBGRA", "bgra"},
};

typedef struct channel_type {
    cl_channel_type code;
    cg_number number;
    const char *name;
    size_t bytes;         /* of a channel, or of the pixel if it is packed */
    cg_channel packed[4]; /* empty unless the channels share one number */
} channel_type;

#define PLAIN(type, kind, size) \
    { \
        .code = CL_##type, .number = (kind), .name = #type, .bytes = (size) \
    }

static const channel_type types[] = {
    PLAIN(UNORM_INT8, CG_UNORM, 1),
    PLAIN(UNORM_INT16, CG_UNORM, 2),
    PLAIN(SNORM_INT8, CG_SNORM, 1),
    PLAIN(SNORM_INT16, CG_SNORM, 2),
    PLAIN(UNSIGNED_INT8, CG_UINT, 1),
    PLAIN(UNSIGNED_INT16, CG_UINT, 2),
    PLAIN(UNSIGNED_INT32, CG_UINT, 4),
    PLAIN(SIGNED_INT8, CG_SINT, 1),
    PLAIN(SIGNED_INT16, CG_SINT, 2),
    PLAIN(SIGNED_INT32, CG_SINT, 4),
    PLAIN(HALF_FLOAT, CG_FLOAT, 2),
    PLAIN(FLOAT, CG_FLOAT, 4),
    {CL_UNORM_SHORT_565, CG_UNORM, "UNORM_SHORT_565", 2, {{'r', 11, 5}, {'g', 5, 6}, {'b', 0, 5}}},
    {CL_UNORM_SHORT_555, CG_UNORM, "UNORM_SHORT_555", 2, {{'r', 10, 5}, {'g', 5, 5}, {'b', 0, 5}}},
    {CL_UNORM_INT_101010,
     CG_UNORM,
     "UNORM_INT_101010",
     4,
     {{'r', 20, 10}, {'g', 10, 10}, {'b', 0, 10}}},
    {CL_UNORM_INT_101010_2,
     CG_UNORM,
     "UNORM_INT_101010_2",
     4,
     {{'r', 22, 10}, {'g', 12, 10}, {'b', 2, 10}, {'a', 0, 2}}},
};

static size_t order_index(cg_format format)
{
    size_t i = 0;
    while (i < COUNT(orders) && orders[i].code != format >> 16)
        i++;
    return i;
}

static size_t type_index(cg_format format)
{
    size_t i = 0;
    while (i < COUNT(types) && types[i].code != (format & 0xffff))
        i++;
    return i;
}

bool cg_format_pixel(cg_format format, cg_pixel *pixel)
{
    size_t o = order_index(format), t = type_index(format);
    if (o == COUNT(orders) || t == COUNT(types))
        return false;
    const channel_order *order = &orders[o];
    const channel_type *type = &types[t];
    *pixel = (cg_pixel){.number = type->number, .srgb = order->name[0] == 's'};
    if (pixel->srgb && type->code != CL_UNORM_INT8)
        return false;

    if (type->packed[0].name) {
        bool has_alpha = type->packed[3].name != 0;
        pixel->bytes = type->bytes;
        pixel->channel_count = has_alpha ? 4 : 3;
        memcpy(pixel->channels, type->packed, sizeof type->packed);
        return has_alpha ? order->code == CL_RGBA : order->code == CL_RGB || order->code == CL_RGBx;
    }
    for (const char *name = order->channels; *name; name++) {
        if (*name != 'x')
            pixel->channels[pixel->channel_count++] =
                (cg_channel){*name, (unsigned)pixel->bytes * 8, (unsigned)type->bytes * 8};
        pixel->bytes += type->bytes;
    }
    return true;
}

/* No channel spans more than four bytes. */
static size_t bytes_spanned(const cg_channel *channel)
{
    return (channel->shift % 8 + channel->bits + 7) / 8;
}

static uint64_t channel_mask(const cg_channel *channel)
{
    return ((UINT64_C(1) << channel->bits) - 1) << channel->shift % 8;
}

uint32_t cg_channel_get(const cg_channel *channel, const void *pixel)
{
    uint64_t word = 0;
    memcpy(&word, (const char *)pixel + channel->shift / 8, bytes_spanned(channel));
    return (uint32_t)((word & channel_mask(channel)) >> channel->shift % 8);
}

void cg_channel_set(const cg_channel *channel, void *pixel, uint32_t value)
{
    uint64_t word = 0, mask = channel_mask(channel);
    char *first = (char *)pixel + channel->shift / 8;
    memcpy(&word, first, bytes_spanned(channel));
    word = (word & ~mask) | ((uint64_t)value << channel->shift % 8 & mask);
    memcpy(first, &word, bytes_spanned(channel));
}

cl_image_format cg_format_to_cl(cg_format format)
{
    return (cl_image_format){format >> 16, format & 0xffff};
}

const char *cg_format_name(cg_format format, char name[CG_FORMAT_NAME_SIZE])
{
    size_t o = order_index(format), t = type_index(format);
    if (o == COUNT(orders) || t == COUNT(types))
        snprintf(name, CG_FORMAT_NAME_SIZE, "0x%X-0x%X", format >> 16, format & 0xffff);
    else
        snprintf(name, CG_FORMAT_NAME_SIZE, "%s-%s", orders[o].name, types[t].name);
    return name;
}

static const char *without_prefix(const char *name)
{
    return strncasecmp(name, "CL_", 3) == 0 ? name + 3 : name;
}

bool cg_format_parse(const char *name, cg_format *format)
{
    name = without_prefix(name);
    size_t length = strcspn(name, "-");
    for (size_t o = 0; name[length] && o < COUNT(orders); o++) {
        if (strncasecmp(name, orders[o].name, length) != 0 || orders[o].name[length])
            continue;
        for (size_t t = 0; t < COUNT(types); t++)
            if (strcasecmp(without_prefix(name + length + 1), types[t].name) == 0) {
                *format = CG_FORMAT(orders[o].code, types[t].code);
                return cg_format_pixel(*format, &(cg_pixel){0});
            }
    }
    return false;
}

cg_format cg_format_next(cg_format previous)
{
    size_t i = previous ? order_index(previous) * COUNT(types) + type_index(previous) + 1 : 0;
    for (; i < COUNT(orders) * COUNT(types); i++) {
        cg_format format = CG_FORMAT(orders[i / COUNT(types)].code, types[i % COUNT(types)].code);
        if (cg_format_pixel(format, &(cg_pixel){0}))
            return format;
    }
    return 0;
}
