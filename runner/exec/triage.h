/* A second look at each group of failures: does it happen again, and what is its smallest case? */
#ifndef EXEC_TRIAGE_H
#define EXEC_TRIAGE_H

#include "exec/journal.h"

/* Whether any group is waiting for triage, and the config allows time for it. */
bool triage_is_due(const journal *log);
/* Adds a triage record for each group that there is time for. */
void triage_failures(journal *log, const catalog *plugins);

#endif
