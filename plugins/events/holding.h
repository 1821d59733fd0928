/* Keeping commands waiting, and giving a driver the chance to run them too soon. */
#ifndef EVENTS_HOLDING_H
#define EVENTS_HOLDING_H

#include <clgauge/kit.h>

#define WAIT_RULE "Event Objects: a command starts only when all that it waits for has completed"
#define IN_ORDER ((cl_command_queue_properties)0)
#define OUT_OF_ORDER ((cl_command_queue_properties)CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)

/* Nanoseconds on the host's clock. */
double host_time(void);
void sleep_for(double nanoseconds);

/* A queue other than c->queue, which stays free for reading results. It profiles if that does. */
cl_command_queue side_queue(cg_case *c, cl_command_queue_properties order, unsigned index);
/* A user event, which the host completes at the end of the case if `release` has not. */
cl_event new_hold(cg_case *c);
void release(cg_case *c, cl_event hold);
/* clFlush for a queue with commands that are being held. */
void flush_held(cg_case *c, cl_command_queue queue);
/* Waits long enough for flushed commands to start, if nothing holds them. */
void tempt_driver(cg_case *c);
/* CL_COMPLETE once the case has stopped. */
cl_int status_of(cg_case *c, cl_event event);
/* Whether the command is running or complete. */
bool has_started(cg_case *c, cl_event event);
void fail_as_early(cg_case *c, const char *command);

#endif
