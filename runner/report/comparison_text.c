#include "report/comparison.h"

#include "report/id_text.h"
#include "report/terminal.h"
#include "report/units.h"
#include "report/verdict.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_CHANGES 100

static void print_run(const terminal *to, const char *label, const digest *all)
{
    char *runs = describe_runs(all);
    terminal_paragraph(to, INK_PLAIN, 0, label, "%s: %s", all->sources->path, runs);
    free(runs);
}

static void print_notes(const terminal *to, const string_list *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        terminal_paragraph(to, INK_YELLOW, 0, "note ", "%s", notes->items[i]);
}

static void print_verdict_change(const terminal *to, const verdict_change *change, bool name_device)
{
    ink colour = change->is_regression          ? INK_RED
                 : change->after == STATUS_PASS ? INK_GREEN
                                                : INK_YELLOW;
    terminal_paragraph(to, colour, 2, "", "%s -> %s  %s%s%s (%s%s%s)",
                       change->before == STATUS_ABSENT ? "new" : status_name(change->before),
                       status_name(change->after), change->plugin, *change->cause ? ": " : "",
                       change->cause, show_count(change->count, "case").text,
                       name_device ? " on " : "", name_device ? change->device->title : "");
    for (size_t i = 0; i < change->count && i < EXAMPLES_KEPT; i++)
        terminal_paragraph(to, INK_PLAIN, 4, i ? "         " : "case     ", "%s", change->ids[i]);
    if (change->count > EXAMPLES_KEPT)
        terminal_paragraph(to, INK_DIM, 13, "", "and %" PRIu64 " more",
                           change->count - EXAMPLES_KEPT);
    if (*change->message)
        terminal_paragraph(to, INK_PLAIN, 4, "message  ", "%s", change->message);
    if (*change->replay)
        terminal_command(to, 4, "replay   ", change->replay);
}

static void print_speed_change(const terminal *to, const speed_change *change)
{
    const figure *before = change->old_example, *after = change->new_example;
    bool has_rate = before->gbps > 0 && after->gbps > 0 && after->size > SMALL_TRANSFER_BYTES;
    char *figures = xasprintf(
        "%s -> %s%s", (has_rate ? show_number(before->gbps) : show_time(before->time.median)).text,
        (has_rate ? show_number(after->gbps) : show_time(after->time.median)).text,
        has_rate ? " GB/s" : "");
    bool is_slower = change->ratio > 1;
    char label[64];
    snprintf(label, sizeof label, "%s (time %+4.0f%%)  ", is_slower ? "slower" : "faster",
             (change->ratio - 1) * 100);
    ink colour = is_slower ? INK_RED : INK_GREEN;
    if (change->count == 1)
        terminal_paragraph(to, colour, 2, label, "%s: %s", change->subject, figures);
    else
        terminal_paragraph(to, colour, 2, label, "%s, over %zu figures, such as %s: %s",
                           change->subject, change->count, id_params(after->id), figures);
    free(figures);
}

static void print_speeds(const terminal *to, const device_pair *both, double threshold)
{
    const speed_changes *speeds = &both->speeds;
    if (speeds->compared == 0)
        return;
    terminal_print(to, INK_BOLD, "\nSpeed of %s\n", both->new_device->title);
    for (size_t i = 0; i < speeds->change_count; i++)
        print_speed_change(to, &speeds->changes[i]);
    terminal_paragraph(to, INK_DIM, 2, "", "%s compared, with a threshold of %s.",
                       show_count(speeds->compared, "figure").text, show_percent(threshold).text);
    if (speeds->within_noise)
        terminal_paragraph(to, INK_DIM, 2, "",
                           "%zu%s moved further, but within the noise. In these runs, %s, a change "
                           "shows if it is over %s in most of a test's figures, or over %s in one.",
                           speeds->within_noise, speeds->change_count ? " more" : "",
                           size_class_name(speeds->has_large),
                           show_percent(speeds->family_bar).text,
                           show_percent(speeds->lone_bar).text);
    if (speeds->set_aside)
        terminal_paragraph(to, INK_DIM, 2, "",
                           "%s moved in a way that the places of the host's cores may explain; "
                           "a machine with fixed cores would tell.",
                           show_count(speeds->set_aside, "figure").text);
}

static void print_conclusion(const terminal *to, const comparison *found)
{
    exit_status outcome = comparison_exit_status(found);
    char *words = xasprintf("%s in both", show_count(found->in_both, "case").text);
    if (found->only_old)
        set_error(&words, "%s, %" PRIu64 " only in the old file", words, found->only_old);
    if (found->only_new)
        set_error(&words, "%s, %" PRIu64 " only in the new file", words, found->only_new);
    if (found->slowdowns)
        set_error(&words, "%s slowed; %s", show_count(found->slowdowns, "figure").text, words);
    if (found->failing_now)
        set_error(&words, "%s newly failed; %s", show_count(found->failing_now, "case").text,
                  words);
    fputc('\n', to->out);
    terminal_paragraph(to, outcome == EXIT_AS_EXPECTED ? INK_GREEN : INK_RED, 0, "", "%s: %s",
                       outcome == EXIT_UNEXPECTED    ? "REGRESSED"
                       : outcome == EXIT_AS_EXPECTED ? "NOTHING GOT WORSE"
                       : found->new_run->gaps.count  ? "INCOMPLETE"
                                                     : "NOTHING COMPARED",
                       words);
    free(words);
}

void comparison_print(FILE *out, const comparison *found)
{
    terminal to = terminal_open(out);
    print_run(&to, "old  ", found->old_run);
    print_run(&to, "new  ", found->new_run);
    print_notes(&to, &found->differences);
    print_notes(&to, &found->old_run->gaps);
    print_notes(&to, &found->new_run->gaps);
    if (found->change_count)
        terminal_print(&to, INK_BOLD, "\nChanged verdicts\n");
    for (size_t i = 0; i < found->change_count && i < MOST_CHANGES; i++)
        print_verdict_change(&to, &found->changes[i], found->pair_count > 1);
    if (found->change_count > MOST_CHANGES)
        terminal_paragraph(&to, INK_DIM, 2, "", "and %zu more", found->change_count - MOST_CHANGES);
    for (size_t i = 0; i < found->pair_count; i++)
        print_speeds(&to, &found->pairs[i], found->threshold);
    print_conclusion(&to, found);
}
