#include "report/comparison.h"

#include "report/speed_changes_text.h"
#include "report/units.h"
#include "report/verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OF_A_KIND 20

static const struct {
    const char *heading;
    const char *predicate; /* in the last line, after "12 cases" */
    ink colour;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_NEWLY_FAILING] = {"Newly failing", "newly failed", INK_RED},
    [CHANGE_FAILING_OTHERWISE] = {"Failing in another way", "failed in another way", INK_RED},
    [CHANGE_LOST] = {"No longer checked", "no longer checked", INK_RED},
    [CHANGE_FAILING_AT_FIRST_RUN] = {"Failing, and not checked by the old run",
                                     "failed that the old run did not check", INK_RED},
    [CHANGE_MISSING] = {"Missing from the new run", "missing from the new run", INK_YELLOW},
    [CHANGE_FIXED] = {"Fixed", "fixed", INK_GREEN},
    [CHANGE_OTHER] = {"Other changes", NULL, INK_YELLOW}};

static void print_run(const terminal *to, const char *label, const digest *all)
{
    char *runs = describe_runs(all);
    terminal_paragraph(to, INK_PLAIN, 0, label, "%s: %s", all->sources->path, runs);
    free(runs);
}

static void print_notes(const terminal *to, const char *label, const string_list *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        terminal_paragraph(to, INK_YELLOW, 0, label, "%s", notes->items[i]);
}

static const char *name_status(verdict one)
{
    return one.status == STATUS_ABSENT ? "absent" : status_name(one.status);
}

static void print_verdict_change(const terminal *to, const verdict_change *change, bool name_device)
{
    const char *cause = *change->after.cause ? change->after.cause : change->before.cause;
    terminal_paragraph(to, kinds[change->kind].colour, 2, "", "%s -> %s  %s%s%s (%s%s%s)",
                       name_status(change->before), name_status(change->after), change->plugin,
                       *cause ? ": " : "", cause, show_count(change->count, "case").text,
                       name_device ? " on " : "", name_device ? change->device->title : "");
    if (*change->before.cause && strcmp(change->before.cause, cause) != 0)
        terminal_paragraph(to, INK_PLAIN, 4, "was      ", "%s", change->before.cause);
    bool is_regression = change->kind < CHANGE_MISSING;
    for (size_t i = 0; i < change->count && i < (is_regression ? EXAMPLES_KEPT : 1); i++)
        terminal_paragraph(to, INK_PLAIN, 4, i ? "         " : "case     ", "%s", change->names[i]);
    if (is_regression && *change->message)
        terminal_paragraph(to, INK_PLAIN, 4, "message  ", "%s", change->message);
    if (is_regression && *change->replay)
        terminal_command(to, 4, "replay   ", change->replay);
}

static void print_verdict_changes(const terminal *to, const comparison *found, bool shows_all)
{
    if (!found->verdicts.count)
        return;
    const verdict_change *next = found->verdicts.items, *end = next + found->verdicts.count;
    bool has_devices = found->pair_count > 1 || found->old_run->device_count > 1;
    while (next < end) {
        change_kind kind = next->kind;
        terminal_print(to, INK_BOLD, "\n%s: %s\n", kinds[kind].heading,
                       show_count(found->verdicts.cases[kind], "case").text);
        uint64_t groups = 0, left_out = 0;
        for (; next < end && next->kind == kind; next++) {
            if (shows_all || groups++ < MOST_OF_A_KIND)
                print_verdict_change(to, next, has_devices);
            else
                left_out += next->count;
        }
        if (left_out)
            terminal_paragraph(to, INK_DIM, 2, "", "and %" PRIu64 " more; --all lists them",
                               left_out);
    }
}

static void print_speeds(const terminal *to, const device_pair *both, double threshold,
                         bool shows_all)
{
    const speed_changes *speeds = &both->speeds;
    if (speeds->pair_count == 0)
        return;
    const tested_device *before = both->old_device, *after = both->new_device;
    bool are_two =
        strcmp(before->name, after->name) != 0 || strcmp(before->driver, after->driver) != 0;
    terminal_print(to, INK_BOLD, "\nSpeed of %s\n", after->title);
    print_speed_changes(to, speeds, shows_all || are_two);
    terminal_paragraph(to, INK_DIM, 2, "",
                       "Of %s, at a threshold of %s: %zu slower, %zu faster, %zu unclear, %zu with "
                       "no change shown.",
                       show_count(speeds->pair_count, "figure").text, show_percent(threshold).text,
                       speeds->counts[SPEED_SLOWER], speeds->counts[SPEED_FASTER],
                       speeds->counts[SPEED_UNCLEAR], speeds->counts[SPEED_UNCHANGED]);
}

static void add_count(string_list *words, uint64_t count, const char *noun, const char *predicate)
{
    if (count && predicate)
        string_list_take(words, xasprintf("%s %s", show_count(count, noun).text, predicate));
}

static void print_conclusion(const terminal *to, const comparison *found)
{
    string_list words = {0};
    add_count(&words, found->figures[SPEED_SLOWER], "figure", "slower");
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        add_count(&words, found->verdicts.cases[kind], "case", kinds[kind].predicate);
    add_count(&words, found->figures[SPEED_FASTER], "figure", "faster");
    add_count(&words, found->verdicts.only_new, "case", "only in the new run");
    string_list_take(&words,
                     xasprintf("%s in both", show_count(found->verdicts.in_both, "case").text));
    char *grounds = string_list_join(&words, "; ");
    exit_status outcome = comparison_exit_status(found);
    fputc('\n', to->out);
    print_notes(to, "doubt  ", &found->doubts);
    bool has_changed = found->verdicts.count || found->figures[SPEED_FASTER];
    terminal_paragraph(to, outcome == EXIT_AS_EXPECTED ? INK_GREEN : INK_RED, 0, "", "%s: %s",
                       outcome == EXIT_UNEXPECTED    ? "REGRESSED"
                       : outcome != EXIT_AS_EXPECTED ? "INCONCLUSIVE"
                       : has_changed                 ? "NO REGRESSION SHOWN"
                                                     : "NO CHANGE SHOWN",
                       grounds);
    free(grounds);
    string_list_clear(&words);
}

void comparison_print(FILE *out, const comparison *found, bool shows_all)
{
    terminal to = terminal_open(out);
    print_run(&to, "old  ", found->old_run);
    print_run(&to, "new  ", found->new_run);
    print_notes(&to, "note ", &found->differences);
    print_verdict_changes(&to, found, shows_all);
    for (size_t i = 0; i < found->pair_count; i++)
        print_speeds(&to, &found->pairs[i], found->threshold, shows_all);
    print_conclusion(&to, found);
}
