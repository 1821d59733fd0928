/* Blunt faults, for testing the runner and the checking itself. */
#include "fault.h"

#include "../common/registry.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void corrupt(struct plan *plan, struct command *c)
{
    if (c->operation == KERNEL) {
        side_set_memory(&c->dst, last_buffer_argument(c->kernel));
        c->region[0] = c->region[1] = c->region[2] = 1;
    }
    if (c->dst.memory)
        plan->after_on_dst = flip_last_byte;
}

static void noop(struct plan *plan, struct command *c)
{
    plan->dropped = true;
}

enum {
    REMEMBERED_SOURCES = 64
};

/* Serial numbers, as addresses come round again. */
struct lazy_object {
    cl_mem memory;
    size_t serial, copies;
    size_t sources[REMEMBERED_SOURCES], source_count;
};

static struct registry lazy_objects;

static void CL_CALLBACK forget_lazy_object(cl_mem memory, void *unused)
{
    registry_remove(&lazy_objects, memory);
}

static struct lazy_object *lazy_object(cl_mem memory)
{
    static atomic_size_t serials;
    struct lazy_object *object = registry_add(&lazy_objects, memory, sizeof *object);
    if (object->serial == 0) {
        object->serial = ++serials;
        driver.clSetMemObjectDestructorCallback(memory, forget_lazy_object, NULL);
    }
    return object;
}

static void lazy(struct plan *plan, struct command *c)
{
    size_t source = lazy_object(c->src.memory)->serial;
    struct lazy_object *target = lazy_object(c->dst.memory);
    for (size_t i = 0; i < REMEMBERED_SOURCES; i++)
        plan->dropped |= target->sources[i] == source;
    if (!plan->dropped)
        target->sources[target->source_count++ % REMEMBERED_SOURCES] = source;
}

static void tiring(struct plan *plan, struct command *c)
{
    plan->dropped = ++lazy_object(c->dst.memory)->copies > 4;
}

static void source_damage(struct plan *plan, struct command *c)
{
    plan->after_on_src = flip_last_byte;
}

static void crash(struct plan *plan, struct command *c)
{
    /* The driver's compiler and the sanitizers both install handlers. */
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

static void never_end(const struct command *c, const struct side *side, unsigned char *bytes)
{
    for (;;)
        pause();
}

static void hang(struct plan *plan, struct command *c)
{
    plan->before = never_end;
}

static void leave(struct plan *plan, struct command *c)
{
    _exit(EXIT_SUCCESS);
}

static void chatter(struct plan *plan, struct command *c)
{
    fputs("chatter on stdout \033[31m<red> & \"quoted\"\033]0;title\a\n", stdout);
    fflush(stdout);
    fputs("chatter on stderr \033[2J\xff\r\n", stderr);
}

static void corrupts_then_runs_short(struct plan *plan, struct command *c)
{
    static bool has_copied;
    if (c->operation == COPY_BUFFER)
        plan->after_on_dst = flip_last_byte;
    else if (has_copied)
        plan->refusal = CL_OUT_OF_RESOURCES;
    has_copied |= c->operation == COPY_BUFFER;
}

static void large_kernels_differ(struct plan *plan, struct command *c)
{
    side_set_memory(&c->dst, last_buffer_argument(c->kernel));
    c->region[0] = c->region[1] = c->region[2] = 1;
    if (c->global_size[0] > 1024 && c->dst.size == 2 * sizeof(cl_uint))
        plan->after_on_dst = flip_last_byte;
}

static void large_kernel_differs_once(struct plan *plan, struct command *c)
{
    static bool has_differed;
    if (!has_differed)
        large_kernels_differ(plan, c);
    has_differed |= plan->after_on_dst != NULL;
}

static void lost_queue(struct plan *plan, struct command *c)
{
    static bool is_lost;
    is_lost |= c->operation == COPY_BUFFER && c->region[0] == 13;
    if (is_lost)
        plan->refusal = CL_OUT_OF_HOST_MEMORY;
}

static void dead_device(struct plan *plan, struct command *c)
{
    const char *path = getenv("CLGAUGE_FAULT_FILE");
    int file =
        path ? open(path, O_RDONLY | O_CLOEXEC | (c->operation & COPIES ? O_CREAT : 0), 0600) : -1;
    if (file >= 0) {
        close(file);
        plan->before = never_end;
    } else if (c->operation & COPIES) {
        layer_bad_setting("CLGAUGE_FAULT_FILE", "dead_device needs a file that it can create");
    }
}

static cl_int hostile_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                           size_t *size_out)
{
    static const char text[] =
        "=1+1 <script>alert(\"x\")</script> ]]> &amp; 'a',\"b\" $(false) `false` "
        "%s \\ # \033[31m\a\t\r\nok 1 \x01\x7f \xff\xc0\xaf \xc3\xa9 \xe2\x82";
    if (name == CL_DEVICE_NAME || name == CL_DEVICE_VENDOR || name == CL_DRIVER_VERSION)
        return layer_answer(text, sizeof text, room, value, size_out);
    return driver.clGetDeviceInfo(device, name, room, value, size_out);
}

static void hostile_names(cl_icd_dispatch *calls)
{
    calls->clGetDeviceInfo = hostile_info;
}

static cl_int refuse_build(cl_program program, cl_uint device_count, const cl_device_id *devices,
                           const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                           void *data)
{
    return CL_COMPILER_NOT_AVAILABLE;
}

static void no_compiler(cl_icd_dispatch *calls)
{
    calls->clBuildProgram = refuse_build;
}

static void listed_pairs_only(struct plan *plan, struct command *c)
{
    if ((has_one(c, CL_MEM_OBJECT_IMAGE1D_ARRAY) && !has_one(c, CL_MEM_OBJECT_IMAGE1D)) ||
        (has_one(c, CL_MEM_OBJECT_IMAGE2D_ARRAY) && has_one(c, CL_MEM_OBJECT_IMAGE3D)))
        plan->refusal = CL_INVALID_OPERATION;
}

#define LARGEST_ALLOCATION (16 * MIB)

static cl_mem create_small_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                  cl_int *status_out)
{
    /* The driver goes first, so that an illegal call gets its own code. */
    cl_mem buffer = driver.clCreateBuffer(context, flags, size, host, status_out);
    if (!buffer || size <= LARGEST_ALLOCATION)
        return buffer;
    driver.clReleaseMemObject(buffer);
    return layer_return(NULL, CL_MEM_OBJECT_ALLOCATION_FAILURE, status_out);
}

static void allocation_fails(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_small_buffer;
}

static void allocation_fails_late(struct plan *plan, struct command *c)
{
    if (c->src.size > LARGEST_ALLOCATION || c->dst.size > LARGEST_ALLOCATION)
        plan->refusal = CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

const struct fault plain_faults[] = {
    {.name = "none", .description = "changes nothing", .outcome = "pass"},
    {ALTERS(corrupt, COPIES | KERNEL,
            "one wrong byte from each copy, and in a kernel's last buffer"),
     .install = arguments_install},
    {ALTERS(noop, COPIES | FILLS, "copies and fills do nothing")},
    {ALTERS(lazy, COPIES, "only the first copy between two objects is made")},
    {ALTERS(tiring, COPIES, "only the first four copies into an object are made")},
    {ALTERS(source_damage, COPIES, "each copy changes a byte of its source")},
    {ALTERS(crash, COPIES | KERNEL, "a copy or a kernel raises SIGSEGV"), .outcome = "crash"},
    {ALTERS(hang, COPIES | KERNEL, "a copy or a kernel never completes"), .outcome = "timeout"},
    {.name = "exit",
     .description = "a copy or a kernel ends the process with status 0",
     .operations = COPIES | KERNEL,
     .alter = leave,
     .outcome = "crash"},
    {ALTERS(chatter, COPIES | KERNEL, "a copy or a kernel prints markup and escape bytes"),
     .outcome = "pass"},
    {ALTERS(corrupts_then_runs_short, COPY_BUFFER | WRITE_BUFFER,
            "a copy has a wrong byte, and later writes give CL_OUT_OF_RESOURCES")},
    {ALTERS(large_kernels_differ, KERNEL,
            "the checking kernel passes its self-test, and finds a difference in anything larger"),
     .install = arguments_install, .outcome = "warn"},
    {ALTERS(large_kernel_differs_once, KERNEL, "the same, but only the first time"),
     .install = arguments_install, .outcome = "error"},
    {ALTERS(lost_queue, EVERY_OPERATION,
            "from a copy of 13 bytes on, the process's commands give CL_OUT_OF_HOST_MEMORY"),
     .outcome = "error"},
    {ALTERS(dead_device, EVERY_OPERATION,
            "a copy creates $CLGAUGE_FAULT_FILE; while it exists, all commands hang"),
     .outcome = "timeout"},
    {.name = "hostile_names",
     .description = "the device's names hold markup, quotes, control bytes and bad UTF-8",
     .install = hostile_names,
     .outcome = "pass"},
    {.name = "no_compiler",
     .description = "the device is an embedded one, and has no compiler",
     .install = no_compiler,
     .answers = {{CL_DEVICE_COMPILER_AVAILABLE, CL_FALSE},
                 {CL_DEVICE_LINKER_AVAILABLE, CL_FALSE},
                 {CL_DEVICE_PROFILE, .text = "EMBEDDED_PROFILE"}},
     .outcome = "skip"},
    {ALTERS(listed_pairs_only, COPY_IMAGE, "an OpenCL 1.2 device pairs only the listed types"),
     .answers = {OPENCL_1_2}, .outcome = "skip"},
    {"allocation_fails", "a buffer over 16 MiB cannot be created", .install = allocation_fails,
     .outcome = "error"},
    {ALTERS(allocation_fails_late, EVERY_OPERATION, "an object over 16 MiB fails when it is used"),
     .outcome = "error"},
    {0},
};
