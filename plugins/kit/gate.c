/* Holding back illegal calls, and judging their codes. */
#include "state.h"

#include <string.h>

const cl_event *cg_gate(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    cg_check(c);
    if (!kit->gate && !c->stopped) {
        cl_int code = CL_SUCCESS;
        kit->gate = cg_own_event(c, clCreateUserEvent(c->context, &code));
        CG_OK(c, code, "clCreateUserEvent");
    }
    return &kit->gate;
}

static bool leaves_queues_alone(const char *function)
{
    return strstr(function, "clCreate") == function || strstr(function, "clGet") == function;
}

bool cg_codes_have(cg_codes codes, cl_int code)
{
    for (size_t i = 0; i < CG_COUNT(codes.list) && code != CL_SUCCESS; i++)
        if (codes.list[i] == code)
            return true;
    return false;
}

void cg_refused_with(cg_case *c, cl_int code, const char *function, const char *what,
                     const char *rule, cg_codes right)
{
    const char *arguments = cg_kit(c)->arguments, *wanted = cg_code_name(right.list[0]);
    const char *call = arguments ? cg_text(c, "%s: %s", what, arguments) : what;
    c->host->checked(c, 1, 0);
    if (code == CL_SUCCESS) {
        bool is_held = cg_kit(c)->gate && !leaves_queues_alone(function);
        cg_fail(c, cg_text(c, "%s accepted %s", function, what), rule,
                "%s returned CL_SUCCESS, not %s, for %s%s", function, wanted, call,
                is_held ? "; the call was held behind a user event, and did not run" : "");
        if (!leaves_queues_alone(function))
            c->host->abandon(c);
    } else if (!cg_codes_have(right, code)) {
        cg_fail(c, cg_text(c, "%s gave the wrong code for %s", function, what), rule,
                "%s returned %s (%d), not %s, for %s", function, cg_code_name(code), code, wanted,
                call);
    }
}

void cg_refused(cg_case *c, cl_int code, const char *function, const char *what, const char *rule,
                cl_int wanted, cl_int also_right)
{
    cg_refused_with(c, code, function, what, rule, CG_CODES(wanted, also_right));
}
