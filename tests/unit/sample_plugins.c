#include "sample_plugins.h"

#include "base/alloc.h"

static char *ways[] = {"map", "read", "read-rect"}, *filters[] = {"nearest", "linear"};

static param_info range_params[] = {
    {.name = "size", .kind = CG_PARAM_BYTES, .fallback = 64, .min = 1, .max = UINT64_C(1) << 40},
    {.name = "src", .kind = CG_PARAM_NUMBER, .max = UINT64_MAX},
    {.name = "via", .kind = CG_PARAM_CHOICE, .max = 2, .choices = ways, .choice_count = 3}};
static param_info small_params[] = {
    {.name = "size", .kind = CG_PARAM_BYTES, .fallback = 1, .min = 1, .max = 32}};
static param_info read_params[] = {
    {.name = "format", .kind = CG_PARAM_FORMAT, .fallback = CG_RGBA8},
    {.name = "width", .kind = CG_PARAM_NUMBER, .fallback = 8, .min = 1, .max = 4096},
    {.name = "filter", .kind = CG_PARAM_CHOICE, .max = 1, .choices = filters, .choice_count = 2}};

static plugin_info copy, image;

#define TEST(owner, test, stock) \
    { \
        .plugin = &(owner), .name = #test, .sweep = (stock), .params = test##_params, \
        .param_count = COUNT_OF(test##_params) \
    }

static test_info copy_tests[] = {TEST(copy, range, "size = 1, 2; src = 0, 1"),
                                 TEST(copy, small, "size = 1..2;")};
static test_info image_tests[] = {TEST(image, read, "format = all")};

static plugin_info copy = {.name = "copy", .tests = copy_tests, .test_count = 2};
static plugin_info image = {.name = "image", .tests = image_tests, .test_count = 1};

const catalog sample_plugins = {
    (plugin_info *[]){&copy, &image}, 2,
    &(refused_plugin){.path = "/plugins/old.so", .reason = "another major version"}, 1};

const device_info sample_device = {
    .name = "Model [100]",
    .platform = "Sample Platform",
    .driver_version = "3.1+build",
    .formats = (cg_format[]){CG_FORMAT(CL_RGBA, CL_FLOAT), CG_FORMAT(0x4076, CL_UNORM_INT8),
                             CG_RGBA8, CG_FORMAT(CL_R, CL_UNORM_INT8)},
    .format_count = 4};
