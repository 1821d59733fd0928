/* The causes of skips that the runner acts on. Results files hold them, so they never change. */
#ifndef MODEL_CAUSES_H
#define MODEL_CAUSES_H

#define CAUSE_OVER_BUDGET "over the memory budget"
#define CAUSE_NEVER "never run on this driver"

#endif
