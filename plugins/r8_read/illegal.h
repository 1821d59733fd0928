/* Illegal samplers and kernel arguments. */
#ifndef R8_READ_ILLEGAL_H
#define R8_READ_ILLEGAL_H

#include <clgauge/kit.h>

extern const cg_param_def illegal_params[];
void break_rule(cg_case *c);

#endif
