/* One page that needs nothing else. This file writes the verdict and the digest as JSON; the
 * scripts in page/ draw the rest, and put text into the page only as text nodes. */
#include "report/format.h"

#include "report/format_grid.h"
#include "report/groups.h"
#include "report/markup.h"
#include "report/verdict.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char style[] = {
#include "runner/report/page/page.css.inc"
    0};
static const unsigned char script[] = {
#include "runner/report/page/common.js.inc"
#include "runner/report/page/findings.js.inc"
#include "runner/report/page/speed.js.inc"
/* Last, since it calls the others. */
#include "runner/report/page/page.js.inc"
    0};

static json_t *strings_to_json(const string_list *list)
{
    json_t *json = must(json_array());
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(json, json_string(list->items[i]));
    return json;
}

static json_t *tally_to_json(const tally *total)
{
    return json_pack("{so sI sf sf sf}", "counts", counts_to_json(total->counts), "cases",
                     (json_int_t)total->cases, "seconds", total->seconds, "commands",
                     (double)total->commands, "checkedBytes", (double)total->checked_bytes);
}

/* A list, not an object: a fleet has many thousands. readFigure in speed.js names the places. */
static json_t *figure_to_json(const figure *one)
{
    const timing *t = &one->time;
    return json_pack("[I I I f f f f f f f f f f b b b]", (json_int_t)one->size,
                     (json_int_t)t->bytes, (json_int_t)t->samples, one->gbps, t->median, t->low,
                     t->high, t->minimum, t->p99, t->queued, t->submitted, t->running,
                     one->share_of_best, t->by_events, t->converged, t->fits_cache);
}

static json_t *series_to_json(const series *sizes)
{
    json_t *figures = must(json_array());
    for (size_t i = 0; i < sizes->count; i++)
        json_array_append_new(figures, figure_to_json(&sizes->figures[i]));
    json_t *json = must(json_pack("{ss so}", "name", sizes->figures->series, "figures", figures));
    if (series_is_sweep(sizes) && sizes->peak) {
        json_object_set_new(json, "peak", json_integer(sizes->peak - sizes->figures));
        json_object_set_new(json, "half", json_integer(sizes->half - sizes->figures));
    }
    return json;
}

static json_t *device_to_json(const tested_device *device)
{
    json_t *plugins = must(json_array()), *sweeps = must(json_array());
    json_t *metrics = must(json_array());
    for (size_t i = 0; i < device->plugin_count; i++)
        json_array_append_new(plugins,
                              json_pack("{ss so}", "name", device->plugins[i].name, "total",
                                        tally_to_json(&device->plugins[i].total)));
    for (size_t i = 0; i < device->figures.series_count; i++)
        json_array_append_new(sweeps, series_to_json(&device->figures.series[i]));
    for (size_t i = 0; i < device->metric_count; i++) {
        const noted_metric *noted = &device->metrics[i];
        json_array_append_new(
            metrics, json_pack("[s s f s]", noted->id, noted->name, noted->value, noted->unit));
    }
    return json_pack("{ss ss ss sb so so so so so}", "title", device->title, "name", device->name,
                     "driver", device->driver, "standsOut", device->stands_out, "total",
                     tally_to_json(&device->total), "plugins", plugins, "series", sweeps, "advice",
                     strings_to_json(&device->figures.advice), "metrics", metrics);
}

static json_t *group_to_json(const group *cases)
{
    char *devices = group_devices(cases);
    json_t *json = json_pack(
        "{ss ss sI ss ss ss ss ss ss ss ss ss ss ss? ss ss ss}", "kind",
        group_kind_title(cases->kind), "status", status_name(cases->status), "count",
        (json_int_t)cases->count, "plugin", cases->plugin, "cause", cases->cause, "reason",
        cases->reason, "devices", devices, "id", cases->id, "message", cases->message, "rule",
        cases->rule, "picture", cases->picture, "alone", cases->narrow_id, "output", cases->output,
        "rerun", group_rerun_note(cases), "minimal", cases->minimal_id, "minimalMessage",
        cases->minimal_message, "replay", group_replay(cases));
    free(devices);
    return json;
}

/* Takes over `json`. With no "<" in it, nothing can end the script element that holds it. */
static void put_json(FILE *out, json_t *json)
{
    char *text = must(json_dumps(must(json), JSON_COMPACT | JSON_REAL_PRECISION(6)));
    const char *rest = text;
    for (const char *mark; (mark = strchr(rest, '<')); rest = mark + 1) {
        fwrite(rest, 1, (size_t)(mark - rest), out);
        fputs("\\u003c", out);
    }
    fputs(rest, out);
    free(text);
    json_decref(json);
}

static void put_data(FILE *out, const digest *all, const format_grid *cells)
{
    json_t *groups = must(json_array());
    for (size_t i = 0; i < all->group_count; i++)
        json_array_append_new(groups, group_to_json(&all->groups[i]));
    fputs("<script type=\"application/json\" id=\"findings\">", out);
    put_json(out, json_pack("{so so so so so so}", "total", tally_to_json(&all->total), "gaps",
                            strings_to_json(&all->gaps), "remarks", strings_to_json(&all->remarks),
                            "outliers", strings_to_json(&all->outliers), "groups", groups, "grid",
                            cells ? format_grid_to_json(cells) : json_array()));
    fputs("</script>\n<script type=\"application/json\" id=\"devices\">[", out);
    for (size_t i = 0; i < all->device_count; i++) {
        fputs(i ? ",\n" : "", out);
        put_json(out, device_to_json(all->devices[i]));
    }
    fputs("]</script>\n", out);
}

static void write_html(report_draft *draft, const digest *all, FILE *out)
{
    static const char *const moods[] = {
        [MOOD_GOOD] = "good", [MOOD_FAIR] = "fair", [MOOD_BAD] = "bad"};
    char *runs = describe_runs(all);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>clgauge: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<header class=\"%s\">\n<h1>%s</h1>\n<p class=\"grounds\">",
            all->verdict, (const char *)style, moods[verdict_mood(all)], all->verdict);
    markup_put(out, all->grounds);
    fputs("</p>\n<p class=\"runs\">clgauge: ", out);
    markup_put(out, runs);
    fputs("</p>\n</header>\n<nav></nav>\n<main></main>\n"
          "<noscript><main>The rest of this report needs JavaScript.</main></noscript>\n",
          out);
    put_data(out, all, draft->state);
    fprintf(out, "<script>\n%s</script>\n</body>\n</html>\n", (const char *)script);
    free(runs);
}

static void add(report_draft *draft, const tested_device *device, const case_record *item)
{
    if (!draft->state)
        draft->state = format_grid_new();
    format_grid_add(draft->state, device, item);
}

static void free_grid(void *cells)
{
    format_grid_free(cells);
}

const report_format format_html = {"html", ".html", false, add, write_html, free_grid};
