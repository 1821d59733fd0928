/* Telling the host what a case found. */
#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXT = 4096,
    /* A driver that cannot find less memory than this is not short of memory. */
    PLAUSIBLE_SHORTAGE = 1 << 20
};

__attribute__((format(printf, 2, 0))) static const char *print(cg_case *c, const char *format,
                                                               va_list arguments)
{
    char text[MAX_TEXT];
    vsnprintf(text, sizeof text, format, arguments);
    size_t size = strlen(text) + 1;
    return memcpy(cg_zeroed(c, size), text, size);
}

/* Declares `message`. */
#define FORMATTED(format) \
    va_list arguments; \
    va_start(arguments, format); \
    const char *message = print(c, format, arguments); \
    va_end(arguments)

const char *cg_text(cg_case *c, const char *format, ...)
{
    FORMATTED(format);
    return message;
}

static void name_step(cg_case *c, const step *named)
{
    c->host->narrow(c, named->narrow ? named->narrow(c, named->narrow_data) : NULL);
}

void cg_narrow(cg_case *c, cg_narrow_fn *name, const void *data)
{
    step *current = &cg_kit(c)->current;
    current->narrow = name;
    current->narrow_data = data;
    if (c->flags & CG_CASE_TRACED && !c->stopped)
        name_step(c, current);
}

void cg_report(cg_case *c, const cg_finding *finding, const step *blamed)
{
    if (c->stopped)
        return;
    if (finding->status != CG_SKIP)
        name_step(c, blamed ? blamed : &cg_kit(c)->current);
    c->host->report(c, finding);
}

static void report(cg_case *c, cg_status status, const char *cause, const char *rule,
                   const char *message)
{
    cg_report(c, &(cg_finding){sizeof(cg_finding), status, cause, rule, message, NULL}, NULL);
}

void cg_fail(cg_case *c, const char *cause, const char *rule, const char *format, ...)
{
    FORMATTED(format);
    report(c, CG_FAIL, cause, rule, message);
}

void cg_warn(cg_case *c, const char *cause, const char *rule, const char *format, ...)
{
    FORMATTED(format);
    report(c, CG_WARN, cause, rule, message);
}

void cg_skip(cg_case *c, const char *cause, const char *format, ...)
{
    FORMATTED(format);
    report(c, CG_SKIP, cause, NULL, message);
}

void cg_error(cg_case *c, const char *cause, const char *format, ...)
{
    FORMATTED(format);
    report(c, CG_ERROR, cause, NULL, message);
}

cg_judgement cg_judge_code(cl_int code, const char *call, const char *file, int line,
                           uint64_t reserved)
{
    bool is_shortage = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
                       code == CL_OUT_OF_RESOURCES || code == CL_MAP_FAILURE;
    bool has_ended_badly = code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    cg_judgement made = {.status = CG_ERROR,
                         .may_lose_context = code == CL_OUT_OF_RESOURCES ||
                                             code == CL_OUT_OF_HOST_MEMORY ||
                                             code == CL_INVALID_COMMAND_QUEUE || has_ended_badly};
    const char *slash = strrchr(file, '/');
    snprintf(made.cause, sizeof made.cause, "%.*s returned %s", (int)strcspn(call, "("), call,
             cg_code_name(code));
    snprintf(made.message, sizeof made.message, "%s (%d) for a legal call at %s:%d", made.cause,
             code, slash ? slash + 1 : file, line);
    if (is_shortage && reserved >= PLAUSIBLE_SHORTAGE) {
        made.status = CG_SKIP;
        snprintf(made.cause, sizeof made.cause, "out of memory");
    } else if (!is_shortage && !has_ended_badly) {
        made.status = CG_FAIL;
        made.rule = "a call that meets none of its error conditions succeeds";
    }
    return made;
}

bool cg_succeeded(cg_case *c, cl_int code, const char *call, const char *file, int line)
{
    if (code == CL_SUCCESS)
        return !c->stopped;
    cg_judgement judged = cg_judge_code(code, call, file, line, cg_kit(c)->reserved);
    report(c, judged.status, judged.cause, judged.rule, judged.message);
    if (judged.may_lose_context)
        c->host->abandon(c);
    return false;
}
