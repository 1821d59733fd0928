/* Conversions between pixels and colours. */
#include <clgauge/colour.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static cg_pixel layout_named(const char *name)
{
    cg_format format = 0;
    cg_pixel layout;
    assert_true(cg_format_parse(name, &format));
    assert_true(cg_format_pixel(format, &layout));
    return layout;
}

static void channels_map_to_components(void **state)
{
    (void)state;
    static const struct {
        const char *format;
        unsigned char pixel[4];
        cg_colour colour;
    } examples[] = {{"R-UNSIGNED_INT8", {200}, {.u = {200, 0, 0, 1}}},
                    {"A-SIGNED_INT8", {0x80}, {.i = {0, 0, 0, -128}}},
                    {"RA-SIGNED_INT16", {0xfe, 0xff, 3, 0}, {.i = {-2, 0, 0, 3}}},
                    {"INTENSITY-UNORM_INT8", {51}, {.f = {0.2F, 0.2F, 0.2F, 0.2F}}},
                    {"LUMINANCE-SNORM_INT8", {0x81}, {.f = {-1, -1, -1, 1}}},
                    {"BGRA-UNORM_INT8", {255, 0, 51, 102}, {.f = {0.2F, 0, 1, 0.4F}}},
                    {"ARGB-UNSIGNED_INT8", {1, 2, 3, 4}, {.u = {2, 3, 4, 1}}},
                    {"RGB-UNORM_SHORT_565", {0xe0, 0x07}, {.f = {0, 1, 0, 1}}},
                    {"sRGBA-UNORM_INT8", {188, 0, 255, 51}, {.f = {0.502886458F, 0, 1, 0.2F}}},
                    {"RG-HALF_FLOAT", {1, 0, 0xff, 0xfb}, {.f = {0x1p-24F, -65504, 0, 1}}},
                    {"DEPTH-FLOAT", {0, 0, 0x40, 0x3f}, {.f = {0.75F, 0, 0, 1}}}};
    for (size_t i = 0; i < COUNT(examples); i++) {
        cg_pixel layout = layout_named(examples[i].format);
        cg_colour colour = cg_decode(&layout, examples[i].pixel);
        assert_memory_equal(colour.u, examples[i].colour.u, sizeof colour);
        unsigned char pixel[CG_LARGEST_PIXEL];
        cg_encode(&layout, &colour, pixel);
        assert_memory_equal(pixel, examples[i].pixel, layout.bytes);
    }
}

static void the_border_is_opaque_only_without_alpha_or_x(void **state)
{
    (void)state;
    assert_int_equal(cg_border_colour(CG_FORMAT(CL_R, CL_UNSIGNED_INT8)).u[3], 1);
    assert_true(cg_border_colour(CG_FORMAT(CL_LUMINANCE, CL_FLOAT)).f[3] == 1);
    assert_int_equal(cg_border_colour(CG_FORMAT(CL_Rx, CL_UNORM_INT8)).u[3], 0);
    assert_int_equal(cg_border_colour(CG_FORMAT(CL_INTENSITY, CL_UNORM_INT8)).u[3], 0);
    assert_int_equal(cg_border_colour(CG_RGBA8).u[3], 0);
}

static void reads_have_the_stated_precision(void **state)
{
    (void)state;
    static const struct {
        const char *format;
        uint32_t pixel;
        float found;
        bool is_right, is_right_if_embedded;
    } examples[] = {/* 0.2 is 0x1.9999999...p-3, and an ulp there is 0x0.000002p-3. */
                    {"R-UNORM_INT8", 51, 0x1.99999cp-3F, true, true},
                    {"R-UNORM_INT8", 51, 0x1.999996p-3F, false, true},
                    {"R-UNORM_INT8", 51, 0x1.99999ep-3F, false, false},
                    {"R-UNORM_INT8", 51, NAN, false, false},
                    {"R-UNORM_INT8", 255, 0x1.fffffep-1F, false, false},
                    {"R-SNORM_INT8", 0x80, -1, true, true},
                    {"R-SNORM_INT8", 0x80, -128.0F / 127, false, false},
                    {"sRGBA-UNORM_INT8", 188, 0.505F, true, true},
                    {"sRGBA-UNORM_INT8", 188, 0.507F, false, false},
                    {"R-FLOAT", 1, 0, true, true},
                    {"R-FLOAT", 0x80000000, 0, false, false},
                    {"R-FLOAT", 0xff800001, NAN, true, true},
                    {"R-HALF_FLOAT", 1, 0, false, false}};
    for (size_t i = 0; i < COUNT(examples); i++) {
        cg_pixel layout = layout_named(examples[i].format);
        cg_colour found = {.f = {examples[i].found}};
        const void *pixel = &examples[i].pixel;
        if (cg_may_decode_to(&layout, pixel, &found, 0, false) != examples[i].is_right ||
            cg_may_decode_to(&layout, pixel, &found, 0, true) != examples[i].is_right_if_embedded)
            fail_msg("example %zu", i);
        assert_false(cg_may_decode_to(&layout, pixel, &found, 3, false) && !layout.srgb);
    }
}

static void writes_have_the_stated_precision(void **state)
{
    (void)state;
    static const struct {
        const char *format;
        cg_colour colour;
        uint32_t preferred, other;
        cg_rightness of_other;
    } examples[] = {{"R-UNORM_INT8", {.f = {0.9995F}}, 255, 254, CG_DOUBTFUL},
                    {"R-UNORM_INT8", {.f = {0.9995F}}, 255, 253, CG_WRONG},
                    {"R-UNORM_INT8", {.f = {7.45F / 255}}, 7, 8, CG_RIGHT},
                    {"R-UNORM_INT8", {.f = {7.35F / 255}}, 7, 8, CG_DOUBTFUL},
                    {"R-UNORM_INT8", {.f = {7.35F / 255}}, 7, 9, CG_WRONG},
                    {"R-UNSIGNED_INT8", {.u = {7}}, 7, 8, CG_WRONG},
                    {"R-UNORM_INT8", {.f = {-0.5F}}, 0, 128, CG_WRONG},
                    {"R-UNORM_INT8", {.f = {1e10F}}, 255, 0, CG_DOUBTFUL},
                    {"R-UNORM_INT8", {.f = {NAN}}, 0, 255, CG_DOUBTFUL},
                    {"R-SNORM_INT8", {.f = {-2}}, 0x80, 0x81, CG_RIGHT},
                    {"R-SNORM_INT8", {.f = {-2}}, 0x80, 0x82, CG_WRONG},
                    {"R-UNSIGNED_INT8", {.u = {257}}, 255, 1, CG_DOUBTFUL},
                    {"R-UNSIGNED_INT32", {.u = {UINT32_MAX}}, UINT32_MAX, 0, CG_WRONG},
                    {"R-SIGNED_INT16", {.i = {-40000}}, 0x8000, 0x63c0, CG_DOUBTFUL},
                    {"RGB-UNORM_SHORT_555", {.f = {0.9F / 31}}, 0x400, 0, CG_DOUBTFUL},
                    {"R-HALF_FLOAT", {.f = {0x1.002p0F}}, 0x3c00, 0x3c01, CG_DOUBTFUL},
                    {"R-HALF_FLOAT", {.f = {0x1.002p0F}}, 0x3c00, 0x3c02, CG_WRONG},
                    {"R-HALF_FLOAT", {.f = {0x1.006p0F}}, 0x3c02, 0x3c01, CG_RIGHT},
                    {"R-HALF_FLOAT", {.f = {65519}}, 0x7bff, 0x7c00, CG_DOUBTFUL},
                    {"R-HALF_FLOAT", {.f = {65520}}, 0x7c00, 0x7bff, CG_RIGHT},
                    {"R-HALF_FLOAT", {.f = {-INFINITY}}, 0xfc00, 0xfc01, CG_WRONG},
                    {"R-FLOAT", {.f = {1}}, 0x3f800000, 0x3f800001, CG_WRONG},
                    {"R-HALF_FLOAT", {.f = {0x1p-20F}}, 0x10, 0, CG_RIGHT},
                    {"R-HALF_FLOAT", {.f = {0x1p-14F}}, 0x400, 0, CG_WRONG},
                    {"R-HALF_FLOAT", {.f = {NAN}}, 0x7e00, 0xfc01, CG_RIGHT},
                    {"R-FLOAT", {.f = {-0.0F}}, 0x80000000, 0, CG_WRONG}};
    for (size_t i = 0; i < COUNT(examples); i++) {
        cg_pixel layout = layout_named(examples[i].format);
        const cg_colour *colour = &examples[i].colour;
        uint32_t pixel = 0;
        cg_encode(&layout, colour, &pixel);
        assert_int_equal(pixel, examples[i].preferred);
        if (cg_judge_encoding(&layout, colour, &pixel, 0) != CG_RIGHT ||
            cg_judge_encoding(&layout, colour, &examples[i].other, 0) != examples[i].of_other)
            fail_msg("example %zu", i);
    }
}

static void every_half_survives_a_round_trip(void **state)
{
    (void)state;
    cg_pixel layout = layout_named("R-HALF_FLOAT");
    for (uint32_t half = 0; half <= 0xffff; half++) {
        cg_colour colour = cg_decode(&layout, &half);
        uint32_t again = 0;
        cg_encode(&layout, &colour, &again);
        assert_int_equal(!!isnan(colour.f[0]), (half & 0x7fff) > 0x7c00);
        assert_true(again == half || isnan(colour.f[0]));
    }
}

static void what_is_read_may_be_written_in_every_format(void **state)
{
    (void)state;
    uint32_t random = 1;
    for (cg_format format = cg_format_next(0); format; format = cg_format_next(format)) {
        cg_pixel layout;
        assert_true(cg_format_pixel(format, &layout));
        for (int round = 0; round < 200; round++) {
            unsigned char pixel[CG_LARGEST_PIXEL], again[CG_LARGEST_PIXEL];
            for (size_t i = 0; i < sizeof pixel; i++)
                pixel[i] = (unsigned char)((random = random * 1664525 + 1013904223) >> 24);
            cg_colour colour = cg_decode(&layout, pixel);
            cg_encode(&layout, &colour, again);
            for (unsigned component = 0; component < 4; component++) {
                assert_true(cg_may_decode_to(&layout, again, &colour, component, false));
                assert_int_equal(cg_judge_encoding(&layout, &colour, again, component), CG_RIGHT);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_map_to_components),
        cmocka_unit_test(the_border_is_opaque_only_without_alpha_or_x),
        cmocka_unit_test(reads_have_the_stated_precision),
        cmocka_unit_test(writes_have_the_stated_precision),
        cmocka_unit_test(every_half_survives_a_round_trip),
        cmocka_unit_test(what_is_read_may_be_written_in_every_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
