/* Timestamps that are reversed, missing, constant or in the wrong unit. */
#include "fault.h"

static cl_int profiling_info(cl_event event, cl_profiling_info name, size_t room, void *value,
                             size_t *size_out)
{
    cl_int status = driver.clGetEventProfilingInfo(event, name, room, value, size_out);
    if (status != CL_SUCCESS)
        return status;
    struct stamps stamps = {0};
    cl_ulong *by_name[] = {&stamps.queued, &stamps.submit, &stamps.start, &stamps.end,
                           &stamps.complete};
    for (cl_uint i = 0; i < 5; i++)
        driver.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof(cl_ulong),
                                       by_name[i], NULL);
    cl_command_type type = 0;
    driver.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    status = chosen_fault->restamp(type, &stamps);
    if (status != CL_SUCCESS)
        return status;
    return layer_answer(by_name[name - CL_PROFILING_COMMAND_QUEUED], sizeof(cl_ulong), room, value,
                        size_out);
}

void restamp_install(cl_icd_dispatch *calls)
{
    calls->clGetEventProfilingInfo = profiling_info;
}

void stamps_scale(struct stamps *s, cl_ulong divisor, cl_ulong factor)
{
    cl_ulong *all[] = {&s->queued, &s->submit, &s->start, &s->end, &s->complete};
    for (int i = 0; i < 5; i++)
        *all[i] = *all[i] / divisor * factor;
}

static cl_int stamps_reversed(cl_command_type type, struct stamps *s)
{
    if (type == CL_COMMAND_COPY_BUFFER || type == CL_COMMAND_COPY_IMAGE)
        *s = (struct stamps){s->queued, s->submit, s->end, s->start, s->complete};
    return CL_SUCCESS;
}

static cl_int stamps_late_submit(cl_command_type type, struct stamps *s)
{
    if (type == CL_COMMAND_COPY_BUFFER_TO_IMAGE)
        s->submit = s->end;
    return CL_SUCCESS;
}

static cl_int stamps_host_queued(cl_command_type type, struct stamps *s)
{
    if (type == CL_COMMAND_READ_BUFFER_RECT || type == CL_COMMAND_WRITE_BUFFER_RECT)
        s->queued += 1000000000;
    return CL_SUCCESS;
}

static cl_int stamps_zero_for_fills(cl_command_type type, struct stamps *s)
{
    if (type == CL_COMMAND_FILL_BUFFER || type == CL_COMMAND_FILL_IMAGE)
        *s = (struct stamps){0};
    return CL_SUCCESS;
}

static cl_int stamps_missing_for_unmap(cl_command_type type, struct stamps *s)
{
    return type == CL_COMMAND_UNMAP_MEM_OBJECT ? CL_PROFILING_INFO_NOT_AVAILABLE : CL_SUCCESS;
}

static cl_int stamps_constant(cl_command_type type, struct stamps *s)
{
    *s = (struct stamps){1, 2, 3, 4, 4};
    return CL_SUCCESS;
}

static cl_int stamps_in_microseconds(cl_command_type type, struct stamps *s)
{
    stamps_scale(s, 1000, 1);
    return CL_SUCCESS;
}

static cl_int stamps_too_fast(cl_command_type type, struct stamps *s)
{
    stamps_scale(s, 1, 12);
    return CL_SUCCESS;
}

static cl_int stamps_short_duration(cl_command_type type, struct stamps *s)
{
    if (type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_WRITE_BUFFER)
        s->end = s->complete = s->start + (s->end - s->start) / 1000;
    return CL_SUCCESS;
}

#define RESTAMPS(function, text) .name = #function, .restamp = (function), .description = (text)

const struct fault timestamp_faults[] = {
    {RESTAMPS(stamps_reversed, "buffer and image copies end before they start")},
    {RESTAMPS(stamps_late_submit, "buffer to image copies are submitted as they end")},
    {RESTAMPS(stamps_host_queued, "rectangle reads and writes are queued by another clock")},
    {RESTAMPS(stamps_zero_for_fills, "all times of a fill are 0")},
    {RESTAMPS(stamps_missing_for_unmap, "an unmap has no times")},
    {RESTAMPS(stamps_constant, "every command has the same times")},
    {RESTAMPS(stamps_in_microseconds, "times are in microseconds")},
    {RESTAMPS(stamps_too_fast, "the clock runs 12 times too fast")},
    {RESTAMPS(stamps_short_duration, "a read or write ends after its microseconds, as nanoseconds"),
     .outcome = "warn"},
    {0},
};
