#include "config/option_parsers.h"

#include <stddef.h>
#include <string.h>

#define PER_RUN (ON_COMMAND_LINE | IN_GLOBAL)
#define PER_JOB (PER_RUN | IN_JOB)
#define INTO(field, parser) .offset = offsetof(option_values, field), .parse = (parser)

/* clang-format off */
const option_def option_table[] = {
    {.name = "device", .value = "SEL", .places = PER_JOB, .repeats = true,
     .help = "a name pattern, a type (gpu), PLATFORM:DEVICE, all, or [device] sections",
     INTO(devices, parse_later)},
    {.name = "icd", .value = "LIB", .places = PER_JOB | IN_DEVICE,
     .help = "test this driver library, installed or not",
     INTO(icd, parse_icd)},
    {.name = "filter", .value = "GLOB", .places = PER_JOB, .repeats = true, .syntax = LIST_OF_IDS,
     .help = "of the suite's cases, only those whose id matches; !GLOB leaves cases out",
     INTO(job.filters, parse_filter)},
    {.name = "case", .value = "ID", .places = PER_JOB, .repeats = true, .syntax = LIST_OF_IDS,
     .help = "only this case, whether or not a suite lists it",
     INTO(cases, parse_later)},
    {.name = "set", .value = "KEY=VALUE", .places = PER_JOB, .repeats = true,
     .help = "a parameter's values in every job that has it, or an option",
     INTO(overrides, parse_override)},
    {.name = "seed", .value = "N", .places = PER_JOB,
     .help = "with a case's id, it fixes the data",
     .fallback = "1", .min = "0", .max = "0x7fffffffffffffff", INTO(job.seed, parse_number)},
    {.name = "jobs", .alias = "j", .value = "N", .places = PER_JOB,
     .help = "workers for each device",
     .fallback = "auto", .min = "1", .max = "1024", INTO(job.workers, parse_workers)},
    {.name = "timeout", .value = "T", .places = PER_JOB,
     .help = "time allowed for one case",
     .fallback = "60s", .min = "1ms", .max = "168h", INTO(job.timeout, parse_time)},
    {.name = "plugin_path", .value = "DIR", .places = PER_RUN, .repeats = true,
     .syntax = LIST_OF_WORDS, .help = "look for plugins in this folder too",
     INTO(run.plugin_paths, parse_folder)},
    {.name = "expect", .value = "FILE", .places = PER_JOB, .repeats = true, .syntax = LIST_OF_WORDS,
     .help = "known bugs: a file, an installed name, or none",
     INTO(job.expect_files, parse_expect)},
    {.name = "fail_fast", .places = PER_RUN,
     .help = "stop at the first unexpected result",
     INTO(run.fail_fast, parse_flag)},
    {.name = "shard", .value = "K/N", .places = PER_RUN,
     .help = "only part K of N, with K from 1",
     .fallback = "1/1", INTO(run.shard, parse_shard)},
    {.name = "resume", .places = PER_RUN,
     .help = "go on from the results file that -o names",
     INTO(run.resume, parse_flag)},
    {.name = "output", .alias = "o", .value = "FILE", .places = PER_RUN,
     .help = "the results file, which is never overwritten (default: a new one in $TMPDIR)",
     INTO(run.output, parse_output)},
    {.name = "queue", .value = "LIST", .places = PER_JOB | IN_DEVICE,
     .help = "queue properties: a list of profiling and out_of_order, or none",
     .fallback = "profiling", INTO(queue, parse_queue)},
    {.name = "verify", .value = "WHERE", .places = PER_JOB,
     .help = "where data are checked: auto, host or device",
     .fallback = "auto", INTO(job.verify, parse_verify)},
    {.name = "memory", .value = "SIZE", .places = PER_RUN,
     .help = "budget for all workers: bytes, or a share of what is free",
     .fallback = "75%", .min = "1%", .max = "100%", INTO(run.memory, parse_memory)},
    {.name = "precision", .value = "PERCENT", .places = PER_JOB,
     .help = "sample a benchmark until its median is this certain",
     .fallback = "1%", .min = "0%", .max = "50%", INTO(job.precision, parse_share)},
    {.name = "time_cap", .value = "T", .places = PER_JOB,
     .help = "most time spent sampling one benchmark case",
     .fallback = "0.2s", .min = "1ms", .max = "1h", INTO(job.time_cap, parse_time)},
    {.name = "timing_rounds", .value = "N", .places = PER_JOB,
     .help = "rounds, each in a fresh worker, that share a benchmark's time cap",
     .fallback = "8", .min = "1", .max = "32", INTO(job.timing_rounds, parse_number)},
    {.name = "shrink", .value = "T", .places = PER_RUN,
     .help = "time for rerunning and shrinking failures; 0 turns it off",
     .fallback = "10s", .min = "0", .max = "24h", INTO(run.shrink, parse_time)},

    {.name = "include", .places = IN_GLOBAL, .repeats = true, .syntax = LIST_OF_WORDS,
     INTO(includes, parse_later)},
    {.name = "plugin", .places = IN_JOB, .syntax = LIST_OF_WORDS, INTO(plugins, parse_later)},
    {.name = "test", .places = IN_JOB, .syntax = LIST_OF_WORDS, INTO(tests, parse_later)},
    {.name = "match", .places = IN_DEVICE, INTO(match, parse_text)},
    {.name = "env", .places = IN_DEVICE, .repeats = true, INTO(env, parse_variable)},
    {0}};
/* clang-format on */

const option_def *option_find(const char *key, unsigned places)
{
    for (const option_def *option = option_table; option->name; option++)
        if (option->places & places &&
            (!strcmp(key, option->name) || (option->alias && !strcmp(key, option->alias))))
            return option;
    return NULL;
}
