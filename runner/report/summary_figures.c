#include "report/summary_figures.h"

#include "base/alloc.h"
#include "report/id_text.h"
#include "report/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEW_FIGURES 32       /* up to this many are all listed */
#define MOST_SWEEPS_SHOWN 12 /* of one test, when not all figures are */
#define WIDEST_CHART 32

/* The columns after the name: size, rate and marks; then those that a wider terminal adds. */
#define NARROW_COLUMNS 22
#define USUAL_COLUMNS (NARROW_COLUMNS + 28)
#define ALL_COLUMNS (USUAL_COLUMNS + 18)
#define NARROWEST_NAME 26

typedef struct table {
    const terminal *to;
    int name_width, columns;
    bool every_figure;
    bool saw_cache, saw_cap, saw_latency_only, saw_share;
    size_t rows;
} table;

/* A name too long for its column has a line to itself. */
static void print_name(const table *t, ink colour, int indent, const char *name, int length)
{
    terminal_print(t->to, colour, "%*s%.*s", indent, "", length, name);
    int room = t->name_width - indent - length;
    fprintf(t->to->out, "%s%*s", room < 0 ? "\n" : "", room < 0 ? t->name_width : room, "");
}

static void print_heading(const table *t)
{
    print_name(t, INK_BOLD, 2, "Throughput", (int)strlen("Throughput"));
    terminal_print(t->to, INK_DIM, " %9s %9s", "size", "GB/s");
    if (t->columns >= USUAL_COLUMNS)
        terminal_print(t->to, INK_DIM, "   %6s %8s", "+-", "median");
    if (t->columns >= ALL_COLUMNS)
        terminal_print(t->to, INK_DIM, " %8s %8s", "minimum", "p99");
    if (t->columns >= USUAL_COLUMNS)
        terminal_print(t->to, INK_DIM, " %5s %5s", "clock", "best");
    fputc('\n', t->to->out);
}

static void print_row(table *t, const figure *one, bool is_named)
{
    const timing *time = &one->time;
    const char *params = id_params(one->series);
    const char *name = !is_named ? "" : *params ? params : "(defaults)";
    print_name(t, *params ? INK_PLAIN : INK_DIM, 4, name, (int)strlen(name));
    FILE *out = t->to->out;
    bool is_narrow = t->columns < USUAL_COLUMNS;
    fprintf(out, " %9s ", show_size(one->size).text);
    terminal_print(t->to, INK_BOLD, "%9s",
                   one->gbps > 0 ? show_number(one->gbps).text
                   : is_narrow   ? show_time(time->median).text
                                 : "zero-copy");
    fprintf(out, "%c%c", time->fits_cache ? '*' : ' ', time->converged ? ' ' : '~');
    if (!is_narrow)
        fprintf(out, " %6s %8s", show_percent(timing_spread(time)).text,
                show_time(time->median).text);
    if (t->columns >= ALL_COLUMNS)
        fprintf(out, " %8s %8s", show_time(time->minimum).text, show_time(time->p99).text);
    if (!is_narrow)
        fprintf(out, " %5s", time->by_events ? "event" : "wall");
    if (!is_narrow && one->share_of_best > 0) {
        fprintf(out, " %5s", show_percent(one->share_of_best).text);
        t->saw_share = true;
    }
    fputc('\n', out);
    t->saw_cache |= time->fits_cache;
    t->saw_cap |= !time->converged;
    t->saw_latency_only |= one->gbps == 0;
    t->rows++;
}

/* With several commands in flight, each waits in its queue for longer than its share of the time.
 */
static bool shows_latency(const figure *one)
{
    const timing *time = &one->time;
    return one->size <= SMALL_TRANSFER_BYTES &&
           time->queued + time->submitted <= fmax(time->wall_median, time->median);
}

static void print_latency(const table *t, const figure *one)
{
    const timing *time = &one->time;
    if (time->queued + time->submitted + time->running > 0)
        terminal_paragraph(t->to, INK_PLAIN, 6, "latency ",
                           "%s at %s: queued %s, submitted %s, running %s",
                           show_time(fmax(time->wall_median, time->median)).text,
                           show_size(one->size).text, show_time(time->queued).text,
                           show_time(time->submitted).text, show_time(time->running).text);
    else
        terminal_paragraph(t->to, INK_PLAIN, 6, "latency ", "%s at %s",
                           show_time(time->median).text, show_size(one->size).text);
}

/* A bar for each size, or for every few sizes if there is no room. */
static void print_sweep(table *t, const series *sizes)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const letters[] = {"_", ".", ":", "-", "=", "+", "%", "#"};
    if (!sizes->peak)
        return;
    size_t room = t->to->width > 28 + WIDEST_CHART ? WIDEST_CHART : (size_t)t->to->width / 3;
    size_t bars = sizes->count < room ? sizes->count : room;
    char chart[WIDEST_CHART * sizeof "█"], *end = chart;
    for (size_t bar = 0; bar < bars; bar++) {
        double rate = sizes->figures[bar * (sizes->count - 1) / (bars - 1)].gbps;
        size_t level = (size_t)lround(rate / sizes->peak->gbps * 7);
        end = stpcpy(end, (t->to->has_unicode ? blocks : letters)[level]);
    }
    shown first = show_size(sizes->figures[0].size);
    shown last = show_size(sizes->figures[sizes->count - 1].size);
    char *words =
        xasprintf("peak %s GB/s%s at %s, half of it from %s", show_number(sizes->peak->gbps).text,
                  sizes->peak->time.fits_cache ? "*" : "", show_size(sizes->peak->size).text,
                  show_size(sizes->half->size).text);
    t->saw_cache |= sizes->peak->time.fits_cache;
    terminal_print(t->to, INK_DIM, "      %s ", first.text);
    terminal_print(t->to, INK_BLUE, "%s", chart);
    terminal_print(t->to, INK_DIM, " %s", last.text);
    if (10 + strlen(first.text) + bars + strlen(last.text) + strlen(words) <=
        (size_t)t->to->width) {
        fprintf(t->to->out, "  %s\n", words);
    } else {
        fputc('\n', t->to->out);
        terminal_paragraph(t->to, INK_PLAIN, 6, "", "%s", words);
    }
    free(words);
}

static const figure *largest(const series *sizes)
{
    return &sizes->figures[sizes->count - 1];
}

static void print_series(table *t, const series *sizes, bool with_latency)
{
    for (size_t i = t->every_figure ? 0 : sizes->count - 1; i < sizes->count; i++)
        print_row(t, &sizes->figures[i], i == 0 || !t->every_figure);
    if (series_is_sweep(sizes))
        print_sweep(t, sizes);
    if (with_latency && shows_latency(sizes->figures))
        print_latency(t, sizes->figures);
}

/* Shows the first few sweeps, the plain case, and the fastest and slowest of the rest. */
static void print_test_briefly(table *t, const series *all, size_t count)
{
    const series *fastest = NULL, *slowest = NULL;
    size_t sweeps = 0;
    bool saw_latency = false;
    for (const series *sizes = all; sizes < all + count; sizes++) {
        if (series_is_sweep(sizes) ? sweeps++ < MOST_SWEEPS_SHOWN
                                   : !*id_params(sizes->figures->series)) {
            bool with_latency = !saw_latency && sizes->peak && shows_latency(sizes->figures);
            print_series(t, sizes, with_latency);
            saw_latency |= with_latency;
        } else {
            double rate = largest(sizes)->gbps;
            if (!fastest || rate > largest(fastest)->gbps)
                fastest = sizes;
            /* A small transfer is slow for its size alone. */
            if (rate > 0 && largest(sizes)->size > SMALL_TRANSFER_BYTES &&
                (!slowest || rate < largest(slowest)->gbps))
                slowest = sizes;
        }
    }
    if (fastest)
        print_series(t, fastest, false);
    if (slowest && slowest != fastest)
        print_series(t, slowest, false);
}

static void print_legend(const table *t, const figure_set *set)
{
    const struct {
        bool applies;
        const char *text;
    } notes[] = {{t->saw_cache, "* fits the device's cache."},
                 {t->saw_cap, "~ reached the time cap before it converged."},
                 {t->saw_share, "best: share of the fastest on-device figure of that size."},
                 {t->saw_latency_only, "A zero-copy map moves nothing, so it has only a time."}};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (notes[i].applies)
            terminal_paragraph(t->to, INK_DIM, 2, "", "%s", notes[i].text);
    }
    if (t->rows < set->figure_count)
        terminal_paragraph(t->to, INK_DIM, 2, "",
                           "Of %zu figures, these are the sweeps and each test's fastest and "
                           "slowest others; `clgauge report --all` lists every one.",
                           set->figure_count);
}

void summary_print_figures(const terminal *to, const figure_set *set, bool every_figure)
{
    if (set->figure_count == 0)
        return;
    table t = {.to = to, .every_figure = every_figure || set->figure_count <= FEW_FIGURES};
    t.columns = to->width >= NARROWEST_NAME + ALL_COLUMNS     ? ALL_COLUMNS
                : to->width >= NARROWEST_NAME + USUAL_COLUMNS ? USUAL_COLUMNS
                                                              : NARROW_COLUMNS;
    size_t widest = NARROWEST_NAME;
    for (size_t i = 0; i < set->series_count; i++) {
        size_t width = 4 + strlen(id_params(set->series[i].figures->series));
        widest = width > widest ? width : widest;
    }
    t.name_width = (int)fmax(0, fmin((double)widest, to->width - t.columns));

    fputc('\n', to->out);
    print_heading(&t);
    for (size_t start = 0, end = 0; start < set->series_count; start = end) {
        const char *id = set->series[start].figures->id;
        while (end < set->series_count && id_same_test(set->series[end].figures->id, id))
            end++;
        terminal_print(to, INK_PLAIN, "  %.*s\n", (int)id_test_length(id), id);
        for (size_t i = start; i < end && t.every_figure; i++)
            print_series(&t, &set->series[i], true);
        if (!t.every_figure)
            print_test_briefly(&t, &set->series[start], end - start);
    }
    print_legend(&t, set);
    if (set->advice.count)
        terminal_print(to, INK_BOLD, "\n  Advice\n");
    for (size_t i = 0; i < set->advice.count; i++)
        terminal_paragraph(to, INK_PLAIN, 2, "- ", "%s", set->advice.items[i]);
}
