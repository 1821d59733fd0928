#include "exec/journal.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/hash.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The run record, with the storage that it points into. */
typedef struct heading {
    run_record run;
    run_device *devices;
    char *suite_names;
    char time[32], host[HOST_NAME_MAX + 1], fingerprint[SUITE_FINGERPRINT_SIZE];
} heading;

typedef struct resumption {
    journal *log;
    const run_record *wanted;
    bool saw_run, is_foreign;
} resumption;

static void heading_fill(heading *head, const schedule *work)
{
    const suite *loaded = work->loaded;
    *head = (heading){.devices = xcalloc(work->targets->count, sizeof(run_device)),
                      .suite_names = string_list_join(&loaded->names, " ")};
    for (size_t i = 0; i < work->targets->count; i++) {
        const target *chosen = &work->targets->items[i];
        const device_info *device = chosen->device;
        head->devices[i] = (run_device){.label = chosen->label,
                                        .name = device->name,
                                        .vendor = device->vendor,
                                        .type = device->type,
                                        .opencl_version = device->opencl_version,
                                        .driver_version = device->driver_version,
                                        .platform = device->platform,
                                        .platform_version = device->platform_version,
                                        .icd = chosen->source->choice->icd};
    }
    time_t now = time(NULL);
    strftime(head->time, sizeof head->time, "%FT%TZ", gmtime(&now));
    gethostname(head->host, sizeof head->host - 1);
    suite_fingerprint(loaded, head->fingerprint);
    head->run = (run_record){.version = PACKAGE_VERSION,
                             .seed = loaded->settings.seed,
                             .time = head->time,
                             .host = head->host,
                             .suite = loaded->names.count ? head->suite_names : NULL,
                             .config = suite_to_json(loaded),
                             .defaults = plan_defaults(work->checked),
                             .fingerprint = head->fingerprint,
                             .shard = loaded->settings.shard.index,
                             .shard_count = loaded->settings.shard.count,
                             .planned = work->planned,
                             .devices = head->devices,
                             .device_count = work->targets->count};
}

static void heading_clear(heading *head)
{
    json_decref(head->run.config);
    json_decref(head->run.defaults);
    free(head->devices);
    free(head->suite_names);
}

static bool is_same_device(const run_device *found, const run_device *wanted, char **error)
{
    if (strcmp(found->label, wanted->label) != 0 || strcmp(found->name, wanted->name) != 0)
        return FAIL(error, "another device (%s, not %s)", found->name, wanted->name);
    if (strcmp(found->driver_version, wanted->driver_version) != 0 ||
        strcmp(found->platform_version, wanted->platform_version) != 0)
        return FAIL(error, "another driver (%s, %s; not %s, %s)", found->driver_version,
                    found->platform_version, wanted->driver_version, wanted->platform_version);
    return true;
}

/* The host may differ: a requeued task can land on any node. */
static bool is_same_run(const run_record *found, const run_record *wanted, char **error)
{
    if (found->seed != wanted->seed)
        return FAIL(error, "another seed (%" PRIu64 ", not %" PRIu64 ")", found->seed,
                    wanted->seed);
    if (found->shard != wanted->shard || found->shard_count != wanted->shard_count)
        return FAIL(error, "another shard (%" PRIu64 "/%" PRIu64 ")", found->shard,
                    found->shard_count);
    if (found->device_count != wanted->device_count)
        return FAIL(error, "another set of devices (%zu, not %zu)", found->device_count,
                    wanted->device_count);
    for (size_t i = 0; i < found->device_count; i++)
        if (!is_same_device(&found->devices[i], &wanted->devices[i], error))
            return false;
    if (strcmp(found->fingerprint, wanted->fingerprint) != 0)
        return FAIL(error, "another config");
    if (strcmp(found->version, wanted->version) != 0)
        return FAIL(error, "another version of clgauge (%s)", found->version);
    return found->planned == wanted->planned ||
           FAIL(error, "other plugins, which gave %" PRIu64 " cases and not %" PRIu64,
                found->planned, wanted->planned);
}

static uint64_t case_key(const char *device, const char *id, uint64_t seed, const char *variant)
{
    return hash_text(id, hash_text(device, hash_text(variant ? variant : "", seed)));
}

static void count_case(journal *log, const case_record *item, const assignment *given)
{
    log->recorded++;
    if (given && !case_is_unexpected(item))
        return;
    uint64_t key =
        case_key(item->device, item->id,
                 item->has_seed ? item->seed : log->work->loaded->settings.seed, item->variant);
    if (!given)
        hash_set_add(&log->done_earlier, key);
    log->has_unexpected |= case_is_unexpected(item);
    failures_add(&log->failures, item, key, given);
}

static bool take_earlier_record(void *data, const record *next, char **error)
{
    resumption *resuming = data;
    journal *log = resuming->log;
    switch (next->type) {
    case RECORD_RUN:
        resuming->saw_run = true;
        resuming->is_foreign = !is_same_run(&next->run, resuming->wanted, error);
        if (resuming->is_foreign)
            return FAIL(error, "cannot resume %s: it is from %s",
                        log->work->loaded->settings.output, *error);
        break;
    case RECORD_CASE:
        count_case(log, &next->item, NULL);
        if (log->recorded > log->done_earlier.count)
            return FAIL(error, "cannot resume %s: it holds %s twice",
                        log->work->loaded->settings.output, next->item.id);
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
    *log = (journal){.work = work, .all = digest_new(), .started = started};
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
    uint64_t key = case_key(given->device->label, id, given->work->settings.seed,
                            case_stream_variant(given->cases));
    if (!hash_set_has(&log->done_earlier, key))
        return false;
    failures_assign(&log->failures, key, given);
    return true;
}

void journal_add_case(journal *log, const assignment *given, const char *id, const result *outcome)
{
    static const expected_as by_match[] = {[MATCH_NONE] = EXPECTED_NONE,
                                           [MATCH_KNOWN_BUG] = EXPECTED_KNOWN_BUG,
                                           [MATCH_FLAKE] = EXPECTED_FLAKE,
                                           [MATCH_UNEXPECTED_PASS] = EXPECTED_UNEXPECTED_PASS};
    const job_settings *settings = &given->work->settings;
    const char *variant = case_stream_variant(given->cases);
    record next = {.type = RECORD_CASE,
                   .item = {.id = id,
                            .device = given->device->label,
                            .outcome = *outcome,
                            .has_seed = settings->seed != log->work->loaded->settings.seed,
                            .seed = settings->seed,
                            .variant = *variant ? variant : NULL}};
    next.item.expected = by_match[expectations_judge(case_stream_expectations(given->cases), id,
                                                     outcome, &next.item.reason)];
    char *replay = NULL;
    if (status_is_failure(outcome->status) || outcome->status == STATUS_WARN)
        replay = replay_command(log->work, given, id,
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
                   .summary = {ending, message, .seconds = clock_seconds() - log->started}};
    digest_summarize(log->all, &last.summary);
    add_record(log, &last);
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
    hash_set_clear(&log->done_earlier);
    free(log->write_error);
    *log = (journal){0};
}
