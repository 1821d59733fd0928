#include "exec/journal.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "exec/heading.h"

#include <stdlib.h>
#include <string.h>

typedef struct resumption {
    journal *log;
    const run_record *wanted;
    bool saw_run, is_foreign;
} resumption;

/* The fields that tell it from other cases. */
static case_record case_of(const journal *log, const assignment *given, const char *id)
{
    const char *variant = case_stream_variant(given->cases);
    uint64_t seed = given->work->settings.seed;
    return (case_record){.id = id,
                         .device = given->device->label,
                         .has_seed = seed != log->work->loaded->settings.seed,
                         .seed = seed,
                         .variant = *variant ? variant : NULL};
}

static uint64_t key_of(const journal *log, const case_record *item)
{
    return case_key(item, log->work->loaded->settings.seed);
}

static expected_as judge(const assignment *given, const case_record *item, const char **reason)
{
    static const expected_as by_match[] = {[MATCH_NONE] = EXPECTED_NONE,
                                           [MATCH_KNOWN_BUG] = EXPECTED_KNOWN_BUG,
                                           [MATCH_FLAKE] = EXPECTED_FLAKE,
                                           [MATCH_UNEXPECTED_PASS] = EXPECTED_UNEXPECTED_PASS};
    return by_match[expectations_judge(case_stream_expectations(given->cases), item->id,
                                       &item->outcome, reason)];
}

static void count_case(journal *log, const case_record *item, const assignment *given)
{
    log->recorded++;
    log->has_unexpected |= case_is_unexpected(item);
    failures_add(&log->failures, item, given);
    requests_count(&log->asked, given, item);
}

/* NULL if the plan has no such case. */
static const assignment *find_assignment(const journal *log, const case_record *item)
{
    const schedule *work = log->work;
    case_id id;
    char *error = NULL;
    bool is_valid = case_id_parse(plan_plugins(work->checked), item->id, &id, &error);
    free(error);
    for (size_t i = 0; is_valid && i < work->count; i++) {
        if (!case_stream_has(work->items[i].cases, &id, item->id))
            continue;
        case_record planned = case_of(log, &work->items[i], item->id);
        if (key_of(log, &planned) == key_of(log, item))
            return &work->items[i];
    }
    return NULL;
}

/* Expectations may change, as when a case that hangs gets a [never] entry, but a record cannot. */
static bool is_judged_alike(const assignment *given, const case_record *item)
{
    const char *reason;
    return judge(given, item, &reason) == item->expected &&
           (!case_is_skip_for(item, CAUSE_NEVER) ||
            expectations_never(case_stream_expectations(given->cases), item->id));
}

static bool take_earlier_case(resumption *resuming, const case_record *item, char **error)
{
    journal *log = resuming->log;
    const assignment *given = find_assignment(log, item);
    if (!given)
        return FAIL(error, "it holds %s, which is not planned", item->id);
    if (!hash_set_add(&log->done_earlier, key_of(log, item)))
        return FAIL(error, "it holds %s twice", item->id);
    resuming->is_foreign = !is_judged_alike(given, item);
    if (resuming->is_foreign)
        return FAIL(error, "it is from other expectations, which judged %s otherwise", item->id);
    count_case(log, item, given);
    return true;
}

static bool take_earlier_record(void *data, const record *next, char **error)
{
    resumption *resuming = data;
    journal *log = resuming->log;
    const char *path = log->work->loaded->settings.output;
    switch (next->type) {
    case RECORD_RUN:
        resuming->saw_run = true;
        resuming->is_foreign = !is_same_run(&next->run, resuming->wanted, error);
        if (resuming->is_foreign)
            return FAIL(error, "cannot resume %s: it is from %s", path, *error);
        break;
    case RECORD_CASE:
        if (!take_earlier_case(resuming, &next->item, error))
            return FAIL(error, "cannot resume %s: %s", path, *error);
        break;
    case RECORD_TRIAGE:
        failures_mark_triaged(&log->failures, &next->triage);
        break;
    case RECORD_SUMMARY:
        log->was_complete =
            next->summary.ending == ENDING_COMPLETE && log->recorded >= log->work->planned;
        log->started -= next->summary.seconds;
        return true; /* it is cut off, and a new one written */
    }
    digest_add(log->all, next);
    return true;
}

static void add_record(journal *log, const record *next)
{
    results_write(log->writer, next);
    digest_add(log->all, next);
}

exit_status journal_open(journal *log, const schedule *work, double started, char **error)
{
    const run_settings *settings = &work->loaded->settings;
    *log = (journal){
        .work = work, .all = digest_new(), .asked = requests_of(work), .started = started};
    heading head;
    heading_fill(&head, work);
    resumption resuming = {.log = log, .wanted = &head.run};
    if (settings->resume) {
        digest_open_file(log->all, settings->output);
        log->writer = results_resume(settings->output, take_earlier_record, &resuming, error);
    } else if ((log->writer = results_create(settings->output, error))) {
        digest_open_file(log->all, results_path(log->writer));
    }
    if (log->writer && !resuming.saw_run)
        add_record(log, &(record){.type = RECORD_RUN, .run = head.run});
    heading_clear(&head);
    if (!log->writer || !results_flush(log->writer, error))
        return resuming.is_foreign ? EXIT_WRONG_CALL : EXIT_COULD_NOT_RUN;
    log->shown = progress_start(stderr, log->recorded, work->planned);
    return EXIT_AS_EXPECTED;
}

bool journal_has(journal *log, const assignment *given, const char *id)
{
    if (!log->done_earlier.count)
        return false;
    case_record item = case_of(log, given, id);
    return hash_set_has(&log->done_earlier, key_of(log, &item));
}

void journal_add_case(journal *log, const assignment *given, const test_info *test, const char *id,
                      const result *outcome)
{
    const job_settings *settings = &given->work->settings;
    record next = {.type = RECORD_CASE, .item = case_of(log, given, id)};
    next.item.outcome = *outcome;
    next.item.expected = judge(given, &next.item, &next.item.reason);
    next.item.is_required = skip_is_of_required_case(log->work, given, outcome);
    char *replay = NULL;
    if (status_is_failure(outcome->status) || outcome->status == STATUS_WARN)
        replay = replay_command(log->work, given, test, id,
                                outcome->status == STATUS_TIMEOUT ? settings->timeout : 0);
    next.item.replay = replay;
    add_record(log, &next);
    progress_count(log->shown, &next.item);
    count_case(log, &next.item, given);
    free(replay);
}

void journal_add_triage(journal *log, const triage_record *triage)
{
    add_record(log, &(record){.type = RECORD_TRIAGE, .triage = *triage});
}

bool journal_tick(journal *log, const char *activity)
{
    progress_tick(log->shown, activity);
    return results_flush(log->writer, &log->write_error);
}

bool journal_close(journal *log, run_ending ending, const char *message, char **error)
{
    progress_end(log->shown);
    log->shown = NULL;
    record last = {.type = RECORD_SUMMARY,
                   .summary = {ending, message, .seconds = clock_seconds() - log->started,
                               .requests = requests_to_json(&log->asked)}};
    digest_summarize(log->all, &last.summary);
    add_record(log, &last);
    json_decref(last.summary.requests);
    if (log->done_earlier.count && log->recorded == log->done_earlier.count)
        digest_remark(
            log->all,
            "no case ran now: all these results were already in the file that --resume found");
    digest_finish(log->all);
    results_writer *writer = log->writer;
    log->writer = NULL;
    return results_close(writer, error);
}

void journal_clear(journal *log)
{
    results_close(log->writer, &log->write_error);
    digest_free(log->all);
    failures_clear(&log->failures);
    requests_clear(&log->asked);
    hash_set_clear(&log->done_earlier);
    free(log->write_error);
    *log = (journal){0};
}
