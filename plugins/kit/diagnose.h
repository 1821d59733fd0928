/* Turns bytes that differ from the model into a finding. */
#ifndef KIT_DIAGNOSE_H
#define KIT_DIAGNOSE_H

#include "state.h"

void cg_diagnose(cg_case *c, const sighting *seen);

#endif
