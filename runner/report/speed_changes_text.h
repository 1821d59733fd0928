#ifndef REPORT_SPEED_CHANGES_TEXT_H
#define REPORT_SPEED_CHANGES_TEXT_H

#include "report/speed_changes.h"
#include "report/terminal.h"

/* A table of the figures that changed or may have, the worst first; or else of all, side by side.
 */
void print_speed_changes(const terminal *to, const speed_changes *speeds, bool shows_all);

#endif
