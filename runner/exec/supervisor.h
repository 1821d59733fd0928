/* Runs a plan on its devices, one device after another. It loads no driver and no plugin. */
#ifndef EXEC_SUPERVISOR_H
#define EXEC_SUPERVISOR_H

#include "exec/journal.h"

/* Runs the cases that the journal lacks, then triage. Sets `message` if it ends early. */
run_ending supervise(journal *log, const catalog *plugins, char **message);

#endif
