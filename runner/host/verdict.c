/* What a case tells the host, gathered into its result. */
#include "base/alloc.h"
#include "host/descriptor.h"
#include "host/scope.h"

#include <clgauge/calls.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TEXT = 8192,
    MAX_METRICS = 256
};

static void replace(char **field, const char *text)
{
    free(*field);
    *field = text && *text ? must(strndup(text, MAX_TEXT)) : NULL;
}

void scope_report(cg_case *c, const cg_finding *given)
{
    scope *running = scope_of(c);
    cg_finding finding;
    abi_copy(&finding, sizeof finding, given);
    if (finding.status > CG_FAIL ||
        (finding.status == CG_FAIL && !(finding.rule && *finding.rule))) {
        scope_note(c, CG_ERROR, "a failure that names no rule", "%s",
                   finding.message ? finding.message : "");
        return;
    }
    /* The case fits the budget and the device's limits, and a lost device answers in this way too.
     * So it is no skip, though the supervisor gives it a second try. */
    if (finding.status == CG_SKIP && finding.cause && !strcmp(finding.cause, CAUSE_OUT_OF_MEMORY))
        finding.status = CG_ERROR;
    if (finding.status <= running->verdict)
        return;
    running->verdict = finding.status;
    c->stopped = finding.status > CG_WARN;
    result *outcome = running->outcome;
    replace(&outcome->cause, finding.cause);
    replace(&outcome->rule, finding.rule);
    replace(&outcome->message, finding.message ? finding.message : finding.cause);
    replace(&outcome->picture, finding.picture);
    bool is_narrower = running->narrow_id && strcmp(running->narrow_id, c->id) != 0;
    replace(&outcome->narrow_id,
            is_narrower && finding.status != CG_SKIP ? running->narrow_id : NULL);
}

static void report_own(cg_case *c, cg_status weight, const char *cause, const char *rule,
                       const char *message)
{
    if (!c->stopped)
        scope_report(c, &(cg_finding){sizeof(cg_finding), weight, cause, rule, message, NULL});
}

void scope_note(cg_case *c, cg_status weight, const char *cause, const char *format, ...)
{
    char message[MAX_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_own(c, weight, cause, NULL, message);
}

void scope_judge(cg_case *c, cl_int code, const char *call, const char *file, int line)
{
    if (code == CL_SUCCESS)
        return;
    scope *running = scope_of(c);
    cg_judgement judged =
        cg_judge_code(code, call, file, line, running->device_bytes + running->host_bytes);
    report_own(c, judged.status, judged.cause, judged.rule, judged.message);
    running->abandoned |= judged.may_lose_context;
}

void scope_checked(cg_case *c, uint64_t commands, uint64_t bytes)
{
    scope_of(c)->outcome->commands += commands;
    scope_of(c)->outcome->checked_bytes += bytes;
}

void scope_narrow(cg_case *c, const char *test_and_params)
{
    scope *running = scope_of(c);
    replace(&running->narrow_id, NULL);
    if (!test_and_params)
        return;
    char *text = xasprintf("%s/%s", running->id.test->plugin->name, test_and_params), *error = NULL;
    case_id narrow;
    if (case_id_parse(host_plugins(), text, &narrow, &error)) {
        char canonical[CASE_ID_SIZE];
        case_id_format(&narrow, canonical);
        running->narrow_id = xstrdup(canonical);
        if (running->settings->traced && running->trace)
            running->trace(canonical);
    } else {
        scope_note(c, CG_ERROR, "the plugin named a case that does not exist", "%s: %s", text,
                   error);
    }
    free(error);
    free(text);
}

void scope_metric(cg_case *c, const char *name, double value, const char *unit)
{
    result *outcome = scope_of(c)->outcome;
    if (!name || !isfinite(value) || outcome->metric_count == MAX_METRICS) {
        scope_note(c, CG_ERROR, "a bad metric",
                   "metric '%s' must have a name and a finite value, and be one "
                   "of at most %d",
                   name ? name : "", MAX_METRICS);
        return;
    }
    *APPEND(outcome->metrics, outcome->metric_count) =
        (metric){.name = xstrdup(name), .unit = xstrdup(unit ? unit : ""), .value = value};
}

void scope_abandon(cg_case *c)
{
    scope_of(c)->abandoned = true;
}

static void drop_figures(result *outcome)
{
    result figures = {.timing = outcome->timing,
                      .metrics = outcome->metrics,
                      .metric_count = outcome->metric_count};
    result_clear(&figures);
    outcome->timing = NULL;
    outcome->metrics = NULL;
    outcome->metric_count = 0;
}

void scope_conclude(scope *running)
{
    static const status statuses[] = {[CG_PASS] = STATUS_PASS,
                                      [CG_WARN] = STATUS_WARN,
                                      [CG_SKIP] = STATUS_SKIP,
                                      [CG_ERROR] = STATUS_ERROR,
                                      [CG_FAIL] = STATUS_FAIL};
    result *outcome = running->outcome;
    replace(&running->narrow_id, NULL);
    if (running->verdict == CG_PASS && !outcome->commands && !outcome->checked_bytes)
        scope_note(&running->abi, CG_ERROR, "nothing was checked",
                   "the test ended without checking anything");
    if (running->verdict > CG_WARN)
        drop_figures(outcome);
    outcome->status = statuses[running->verdict];
}
