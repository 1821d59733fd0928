// A plugin in standard C++17, which has no designated initializers and so cannot use CG_TEST.
#include <clgauge/kit.h>

#include <vector>

static void copy_pieces(cg_case *c)
{
    const std::vector<size_t> sizes{1, 2, cg_param(c, "size")};
    for (size_t size : sizes) {
        cg_copy copy = cg_whole(cg_buffer(c, size), cg_buffer(c, size));
        cg_run(c, &copy);
    }
    std::vector<char> memory(sizes.back());
    cl_mem mem = cg_own_mem(c, clCreateBuffer(c->context, 0, memory.size(), nullptr, nullptr));
    const cg_foreign buffer = {memory.size(), mem, nullptr};
    const cg_foreign host = {memory.size(), nullptr, memory.data()};
    cg_copy adopted = cg_whole(cg_adopt(c, &buffer), cg_adopt(c, &host));
    cg_run(c, &adopted);
    cg_check(c);
}

const cg_plugin *clgauge_plugin()
{
    static const cg_param_def params[] = {CG_BYTES("size", 100, 1, CG_MIB, "of the last copy"), {}};
    static cg_test tests[2];
    tests[0].size = sizeof(cg_test);
    tests[0].name = "copy";
    tests[0].run = copy_pieces;
    tests[0].params = params;
    static const cg_plugin plugin = {sizeof plugin, CG_ABI_MAJOR, CG_ABI_MINOR, CG_ABI_MINOR,
                                     "strict",      "In C++17",   tests};
    return &plugin;
}
