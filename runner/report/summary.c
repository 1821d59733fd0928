#include "report/summary.h"

#include "report/groups.h"
#include "report/summary_figures.h"
#include "report/units.h"
#include "report/verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Unless everything is asked for: */
#define MOST_DEVICES_IN_FULL 4
#define MOST_DEVICE_ROWS 24
#define FEW_GROUPS 8 /* of one kind; up to this many are all shown in full */
#define MOST_FAILURES 100
#define MOST_NOTICES 12 /* groups of warnings or skips; metrics */
#define MOST_OUTPUT_LINES 6

#define TIME_WIDTH 10

typedef struct page {
    terminal to;
    const digest *all;
    bool everything;
} page;

static ink column_ink(size_t place)
{
    if (place == STATUS_PASS)
        return INK_GREEN;
    if (place == STATUS_SKIP)
        return INK_PLAIN;
    return place == STATUS_WARN || place == COLUMN_KNOWN ? INK_YELLOW : INK_RED;
}

/* Other columns appear only if they count something. */
static bool is_shown(const tally *total, size_t place)
{
    return total->counts[place] || place == STATUS_PASS || place == STATUS_FAIL;
}

static int column_width(const tally *total, size_t place)
{
    int digits = snprintf(NULL, 0, "%" PRIu64, total->counts[place]);
    int letters = (int)strlen(column_name(place));
    return 2 + (digits > letters ? digits : letters);
}

/* 0 if the terminal is too narrow for a table. */
static int name_width(const page *p, const tally *total, size_t longest)
{
    int room = p->to.width - 2 - TIME_WIDTH;
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        room -= is_shown(total, i) ? column_width(total, i) : 0;
    return room < (int)strlen("plugin") ? 0 : longest < (size_t)room ? (int)longest : room;
}

static void print_tally_in_words(const page *p, const char *name, const tally *row)
{
    char *words = xstrdup("");
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (row->counts[i])
            set_error(&words, "%s%" PRIu64 " %s, ", words, row->counts[i], column_name(i));
    }
    terminal_paragraph(&p->to, row->unexpected ? INK_RED : INK_PLAIN, 2, "- ", "%s: %s%s", name,
                       words, show_time(row->seconds).text);
    free(words);
}

static void print_tally_heading(const page *p, const char *name, int width, const tally *total)
{
    if (width == 0)
        return;
    terminal_print(&p->to, INK_DIM, "  %-*s", width, name);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (is_shown(total, i))
            terminal_print(&p->to, INK_DIM, "%*s", column_width(total, i), column_name(i));
    }
    terminal_print(&p->to, INK_DIM, "%*s", TIME_WIDTH, "time");
    fputc('\n', p->to.out);
}

static void print_tally(const page *p, const char *name, int width, const tally *row,
                        const tally *total)
{
    if (width == 0) {
        print_tally_in_words(p, name, row);
        return;
    }
    terminal_print(&p->to, INK_PLAIN, "  %-*s", width, name);
    if (strlen(name) > (size_t)width)
        fprintf(p->to.out, "\n  %*s", width, "");
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (is_shown(total, i))
            terminal_print(&p->to, row->counts[i] ? column_ink(i) : INK_DIM, "%*" PRIu64,
                           column_width(total, i), row->counts[i]);
    }
    fprintf(p->to.out, " %*s\n", TIME_WIDTH - 1, show_time(row->seconds).text);
}

/* Whether there is room for item `place` of `count`; says how many are left out when there is not.
 */
static bool has_room(const page *p, size_t place, size_t most, size_t count)
{
    if (place < count && (place < most || p->everything))
        return true;
    if (place < count)
        terminal_paragraph(&p->to, INK_DIM, 2, "",
                           "and %zu more, which `clgauge report --all` lists", count - place);
    return false;
}

static void print_device(const page *p, const tested_device *device)
{
    fputc('\n', p->to.out);
    bool is_named = strstr(device->title, device->name) != NULL;
    terminal_paragraph(&p->to, INK_BOLD, 0, "", "%s%s%s%s%s%s", device->title, is_named ? "" : ": ",
                       is_named ? "" : device->name, *device->driver ? " (" : "", device->driver,
                       *device->driver ? ")" : "");
    size_t longest = strlen("plugin");
    for (size_t i = 0; i < device->plugin_count; i++) {
        size_t length = strlen(device->plugins[i].name);
        longest = length > longest ? length : longest;
    }
    int width = name_width(p, &device->total, longest);
    print_tally_heading(p, "plugin", width, &device->total);
    for (size_t i = 0; i < device->plugin_count; i++)
        print_tally(p, device->plugins[i].name, width, &device->plugins[i].total, &device->total);
    summary_print_figures(&p->to, &device->figures, p->everything);
    if (device->metric_count)
        terminal_print(&p->to, INK_BOLD, "\n  Metrics\n");
    for (size_t i = 0; has_room(p, i, MOST_NOTICES, device->metric_count); i++) {
        const noted_metric *noted = &device->metrics[i];
        terminal_paragraph(&p->to, INK_PLAIN, 2, "", "%s: %s %s%s%s", noted->id, noted->name,
                           show_number(noted->value).text, *noted->unit ? " " : "", noted->unit);
    }
}

static int troubled_first(const void *first, const void *second)
{
    const tested_device *a = *(tested_device *const *)first, *b = *(tested_device *const *)second;
    int order = (b->stands_out - a->stands_out) * 2 + !a->total.unexpected - !b->total.unexpected;
    return order ? order : strverscmp(a->title, b->title);
}

/* A row for each device, then one ordinary device of each model in full. */
static void print_fleet(const page *p)
{
    size_t count = p->all->device_count, longest = strlen("device");
    const tested_device **devices = xcalloc(count, sizeof *devices);
    for (size_t i = 0; i < count; i++) {
        devices[i] = p->all->devices[i];
        longest = strlen(devices[i]->title) > longest ? strlen(devices[i]->title) : longest;
    }
    qsort(devices, count, sizeof *devices, troubled_first);
    int width = name_width(p, &p->all->total, longest);
    terminal_print(&p->to, INK_BOLD, "\n%zu devices\n", count);
    print_tally_heading(p, "device", width, &p->all->total);
    for (size_t i = 0; has_room(p, i, MOST_DEVICE_ROWS, count); i++)
        print_tally(p, devices[i]->title, width, &devices[i]->total, &p->all->total);
    terminal_print(&p->to, INK_DIM, "\nOne ordinary device of each model:\n");
    lookup models = {0};
    for (size_t i = count; i-- > 0;) {
        if (lookup_add(&models, devices[i]->name, i) == i)
            print_device(p, devices[i]);
    }
    lookup_clear(&models);
    free(devices);
}

static void print_field(const page *p, const char *label, const char *text)
{
    char padded[16];
    snprintf(padded, sizeof padded, "%-9s", label);
    if (text && *text)
        terminal_paragraph(&p->to, INK_PLAIN, 4, padded, "%s", text);
}

static const char *last_lines(const char *text, size_t lines)
{
    const char *start = text + strlen(text);
    for (start -= start > text; start > text; start--) {
        if (start[-1] == '\n' && --lines == 0)
            break;
    }
    return start;
}

static void print_evidence(const page *p, const group *cases)
{
    print_field(p, "rule", cases->rule);
    if (cases->kind != GROUP_SKIP)
        print_field(p, "case", cases->id);
    if (strcmp(cases->message, cases->cause) != 0)
        print_field(p, cases->kind == GROUP_SKIP ? "such as" : "message", cases->message);
    if (cases->kind > GROUP_FLAKE && !p->everything)
        return;
    print_field(p, "output",
                p->everything ? cases->output : last_lines(cases->output, MOST_OUTPUT_LINES));
    /* The minimal case is the copy alone, made smaller still. */
    if (!*cases->minimal_id || p->everything)
        print_field(p, "alone", cases->narrow_id);
    if (strcmp(cases->minimal_id, cases->id) != 0)
        print_field(p, "minimal", cases->minimal_id);
    if (strcmp(cases->minimal_message, cases->message) != 0 && p->everything)
        print_field(p, "", cases->minimal_message);
}

static void print_group(const page *p, const group *cases, bool in_full)
{
    bool is_failure = cases->kind <= GROUP_FLAKE;
    ink colour = cases->kind == GROUP_FAILURE ? INK_RED : is_failure ? INK_YELLOW : INK_PLAIN;
    char label[16];
    snprintf(label, sizeof label, "%s ", status_name(cases->status));
    terminal_paragraph(&p->to, colour, 2, is_failure ? label : "", "%s%s%s (%s)", cases->plugin,
                       *cases->cause ? ": " : "", cases->cause,
                       show_count(cases->count, "case").text);
    if (p->all->device_count > 1) {
        char *devices = group_devices(cases);
        print_field(p, "on", devices);
        free(devices);
    }
    print_field(p, "reason", cases->reason);
    bool has_replay = *group_replay(cases) && (is_failure || cases->kind == GROUP_WARNING);
    if (in_full || !has_replay || !*cases->cause)
        print_evidence(p, cases);
    print_field(p, "rerun", group_rerun_note(cases));
    if (has_replay)
        terminal_command(&p->to, 4, "replay   ", group_replay(cases));
}

/* The least important come first, so that failures end up beside the verdict. */
static void print_groups(const page *p)
{
    for (size_t end = p->all->group_count, start = end; end > 0; end = start) {
        group_kind kind = p->all->groups[end - 1].kind;
        while (start > 0 && p->all->groups[start - 1].kind == kind)
            start--;
        terminal_print(&p->to, INK_BOLD, "\n%s\n", group_kind_title(kind));
        size_t most = kind <= GROUP_FLAKE ? MOST_FAILURES : MOST_NOTICES;
        size_t count = end - start, in_full = count <= FEW_GROUPS ? count : FEW_GROUPS / 2;
        for (size_t i = 0; has_room(p, i, most, count); i++) {
            if (i == in_full && !p->everything)
                terminal_paragraph(&p->to, INK_DIM, 2, "",
                                   "The rest in brief; `clgauge report --all` gives the details.");
            print_group(p, &p->all->groups[start + i], i < in_full || p->everything);
        }
    }
}

static void print_list(const page *p, const char *title, const string_list *list)
{
    if (list->count)
        terminal_print(&p->to, INK_BOLD, "\n%s\n", title);
    for (size_t i = 0; has_room(p, i, MOST_FAILURES, list->count); i++)
        terminal_paragraph(&p->to, INK_PLAIN, 2, "- ", "%s", list->items[i]);
}

void summary_print(FILE *out, const digest *all, bool everything)
{
    page p = {terminal_open(out), all, everything};
    char *runs = describe_runs(all);
    terminal_paragraph(&p.to, INK_PLAIN, 0, "clgauge: ", "%s", runs);
    free(runs);
    if (all->device_count > MOST_DEVICES_IN_FULL && !everything) {
        print_fleet(&p);
    } else {
        for (size_t i = 0; i < all->device_count; i++)
            print_device(&p, all->devices[i]);
    }
    print_groups(&p);
    print_list(&p, "Devices that stand out", &all->outliers);
    print_list(&p, "Note", &all->remarks);
    print_list(&p, "Incomplete", &all->gaps);

    fputc('\n', out);
    static const ink inks[] = {
        [MOOD_GOOD] = INK_GREEN, [MOOD_FAIR] = INK_YELLOW, [MOOD_BAD] = INK_RED};
    terminal_paragraph(&p.to, inks[verdict_mood(all)], 0, "", "%s: %s", all->verdict, all->grounds);
    if (all->source_count == 1)
        terminal_print(&p.to, INK_PLAIN, "Results: %s\n", all->sources[0].path);
}
