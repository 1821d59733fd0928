#include "report/speed_changes_text.h"

#include "base/alloc.h"
#include "report/units.h"

#include <stdlib.h>
#include <string.h>

#define MOST_OF_A_KIND 20

static const struct {
    const char *word;
    ink colour;
} findings[SPEED_FINDING_COUNT] = {[SPEED_UNCHANGED] = {"", INK_PLAIN},
                                   [SPEED_FASTER] = {"faster", INK_GREEN},
                                   [SPEED_UNCLEAR] = {"unclear", INK_YELLOW},
                                   [SPEED_SLOWER] = {"slower", INK_RED}};

#define MEASURE_COLUMNS "%9s %9s %7s  "

static void print_row(const terminal *to, const figure_pair *pair)
{
    ink colour = findings[pair->finding].colour;
    terminal_print(to, colour, "  %-7s ", findings[pair->finding].word);
    for (measure which = 0; which < MEASURE_COUNT; which++) {
        double before = figure_seconds(pair->old_figure, which);
        double after = figure_seconds(pair->new_figure, which), ratio = pair->ratios[which];
        terminal_print(to, which == pair->decided_by ? colour : INK_PLAIN, MEASURE_COLUMNS,
                       before > 0 ? show_time(before).text : "-",
                       after > 0 ? show_time(after).text : "-",
                       ratio > 0 ? show_number(ratio).text : "-");
    }
    terminal_print(to, INK_PLAIN, "%s\n", pair->new_figure->id);
}

static int worst_first(const void *first, const void *second)
{
    const figure_pair *a = first, *b = second;
    double a_ratio = a->ratios[a->decided_by], b_ratio = b->ratios[b->decided_by];
    int order = (a_ratio < b_ratio) - (a_ratio > b_ratio);
    if (a->finding != b->finding)
        return (int)b->finding - (int)a->finding;
    return a->finding == SPEED_FASTER ? -order : order;
}

static void print_changed(const terminal *to, const speed_changes *speeds)
{
    size_t bytes = speeds->pair_count * sizeof *speeds->pairs;
    figure_pair *sorted = memcpy(xcalloc(1, bytes), speeds->pairs, bytes), *next = sorted;
    qsort(sorted, speeds->pair_count, sizeof *sorted, worst_first);
    for (speed_finding kind = SPEED_SLOWER; kind > SPEED_UNCHANGED;
         next += speeds->counts[kind--]) {
        for (size_t i = 0; i < speeds->counts[kind] && i < MOST_OF_A_KIND; i++)
            print_row(to, &next[i]);
        if (speeds->counts[kind] > MOST_OF_A_KIND)
            terminal_paragraph(to, INK_DIM, 10, "", "and %zu more; --all lists them",
                               speeds->counts[kind] - MOST_OF_A_KIND);
    }
    free(sorted);
}

void print_speed_changes(const terminal *to, const speed_changes *speeds, bool shows_all)
{
    if (!shows_all && speeds->counts[SPEED_UNCHANGED] == speeds->pair_count)
        return;
    terminal_print(to, INK_DIM, "%10s%27s  %27s\n", "", "time by its event", "latency");
    terminal_print(to, INK_DIM, "%10s" MEASURE_COLUMNS MEASURE_COLUMNS "\n", "", "old", "new",
                   "new/old", "old", "new", "new/old");
    if (!shows_all)
        print_changed(to, speeds);
    for (size_t i = 0; shows_all && i < speeds->pair_count; i++)
        print_row(to, &speeds->pairs[i]);
}
