/* Image copies between types that the specification does not clearly let be paired. */
#ifndef KIT_PAIRING_H
#define KIT_PAIRING_H

#include "state.h"

/* If a driver may refuse this copy, reports that it did, and returns true. */
bool cg_excuse_refusal(cg_case *c, const cg_copy *copy, cl_int code);

#endif
