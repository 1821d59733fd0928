#include "delay.h"

void delay_queue(cg_case *c)
{
    if (c->stopped || !cg_param_or(c, "delayed", false))
        return;
    cl_event hold = c->host->hold(c);
    CG_CALL(c, clEnqueueBarrierWithWaitList(c->queue, 1, &hold, NULL));
    cg_complete_soon(c, hold);
}
