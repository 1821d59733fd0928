#include "report/progress.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "report/terminal.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BAR_PERIOD 0.1
/* Plain lines grow rarer, so that a long run does not fill its log. */
#define FIRST_LINE_AFTER 2.0
#define LONGEST_LINE_PERIOD 60.0
#define WIDEST_BAR 24

struct progress {
    FILE *out;
    bool is_bar, is_on_screen;
    uint64_t done, total, failed;
    double started, next_draw;
};

progress *progress_start(FILE *out, uint64_t done, uint64_t total)
{
    progress *state = xcalloc(1, sizeof *state);
    *state = (progress){.out = out, .done = done, .total = total};
    state->is_bar = terminal_open(out).can_redraw;
    state->started = clock_seconds();
    state->next_draw = state->started + (state->is_bar ? 0 : FIRST_LINE_AFTER);
    return state;
}

void progress_count(progress *state, const case_record *item)
{
    state->done++;
    state->failed += case_is_unexpected(item);
}

static double share_done(const progress *state)
{
    return state->done < state->total ? (double)state->done / (double)state->total : 1;
}

/* Cases differ too much in length for an estimate of the time left to be worth showing. */
static char *describe(const progress *state, double elapsed, const char *activity)
{
    char failed[48] = "";
    if (state->failed)
        snprintf(failed, sizeof failed, ", %" PRIu64 " failed", state->failed);
    return xasprintf("%3.0f%% %" PRIu64 "/%" PRIu64 "%s, %.0f s%s%s",
                     floor(share_done(state) * 100), state->done, state->total, failed, elapsed,
                     activity ? "  " : "", activity ? activity : "");
}

static void draw_bar(const progress *state, char *words)
{
    /* Asked each time, since the window may have been resized. */
    terminal to = terminal_open(state->out);
    int cells = to.width / 4 < WIDEST_BAR ? to.width / 4 : WIDEST_BAR;
    int filled = (int)(share_done(state) * cells);
    char bar[2][WIDEST_BAR * sizeof "█"] = {"", ""}, *ends[2] = {bar[0], bar[1]};
    for (int i = 0; i < cells; i++) {
        if (i < filled)
            ends[0] = stpcpy(ends[0], to.has_unicode ? "█" : "#");
        else
            ends[1] = stpcpy(ends[1], to.has_unicode ? "░" : ".");
    }
    /* One byte to a column, or the line would wrap and the next one could not replace it. */
    for (char *c = words; *c; c++) {
        if (*c < ' ' || *c > '~')
            *c = '?';
    }
    fputc('\r', to.out);
    terminal_print(&to, state->failed ? INK_RED : INK_GREEN, "%s", bar[0]);
    terminal_print(&to, INK_DIM, "%s", bar[1]);
    fprintf(to.out, " %.*s\033[K", to.width - cells - 2, words);
}

void progress_tick(progress *state, const char *activity)
{
    double now = clock_seconds(), elapsed = now - state->started;
    if (now < state->next_draw)
        return;
    char *words = describe(state, elapsed, activity);
    if (state->is_bar)
        draw_bar(state, words);
    else
        terminal_print(&(terminal){.out = state->out}, INK_PLAIN, "%s\n", words);
    free(words);
    fflush(state->out);
    state->is_on_screen = state->is_bar;
    state->next_draw = now + (state->is_bar ? BAR_PERIOD : fmin(elapsed, LONGEST_LINE_PERIOD));
}

void progress_end(progress *state)
{
    if (state && state->is_on_screen) {
        fputs("\r\033[K", state->out);
        fflush(state->out);
    }
    free(state);
}
