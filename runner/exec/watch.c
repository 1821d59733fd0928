#include "exec/watch.h"

#include "base/alloc.h"
#include "base/clock.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#define LONGEST_STEP_SECONDS 0.25

static volatile sig_atomic_t received;

double watch_clock(void)
{
    static double previous, watched;
    double now = clock_seconds();
    watched += fmin(now - previous, LONGEST_STEP_SECONDS);
    previous = now;
    return watched;
}

static void note_signal(int number)
{
    received = number;
}

void watch_for_signals(void)
{
    struct sigaction noting = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &noting, NULL);
    sigaction(SIGTERM, &noting, NULL);
    sigaction(SIGHUP, &noting, &hangup);
    if (hangup.sa_handler == SIG_IGN) /* under nohup */
        sigaction(SIGHUP, &hangup, NULL);
}

int watch_signal(void)
{
    return received;
}

char *signal_name(int number)
{
    const char *name = sigabbrev_np(number);
    return name ? xasprintf("SIG%s", name) : xasprintf("signal %d", number);
}
