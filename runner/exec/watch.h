/* What the supervisor keeps an eye on while it waits: the time, and requests to stop. */
#ifndef EXEC_WATCH_H
#define EXEC_WATCH_H

/* The longest that the supervisor sleeps. */
#define TICK_MILLISECONDS 50

/* Seconds, less any for which the supervisor was suspended, so that a job that is stopped and
 * continued has no false time-outs. Whoever measures with it must call it at each tick. */
double watch_clock(void);

/* From now on SIGINT, SIGTERM and SIGHUP do not end the process, but show in watch_signal. */
void watch_for_signals(void);
/* The signal that asked the run to stop, or 0. */
int watch_signal(void);

/* "SIGSEGV"; a new string. */
char *signal_name(int number);

#endif
