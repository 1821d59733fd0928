/* Holds the queue back for a moment. A blocking call that fails to wait then returns while its
 * command cannot have run, however fast the device is. */
#ifndef HOST_TRANSFER_DELAY_H
#define HOST_TRANSFER_DELAY_H

#include <clgauge/kit.h>

#define DELAYED_PARAM \
    CG_CHOICE("delayed", 0, cg_no_yes, "the command waits for an event that another thread sets")

/* Delays later commands on c->queue, if the parameter `delayed` asks for it. */
void delay_queue(cg_case *c);

#endif
