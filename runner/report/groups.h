/* Sorts the cases that did not simply pass into groups. */
#ifndef REPORT_GROUPS_H
#define REPORT_GROUPS_H

#include "report/digest_data.h"

void groups_add_case(digest *all, const tested_device *device, const char *plugin,
                     const case_record *item);
void groups_add_triage(digest *all, const tested_device *device, const triage_record *triage);
/* Orders them by kind, then the largest first. */
void groups_finish(digest *all);

/* "Known bugs" */
const char *group_kind_title(group_kind kind);
/* The command that best shows the group: that of its minimal case if there is one. May be "". */
const char *group_replay(const group *cases);
/* "node1:gpu (3), node2:gpu (1) and 5 more"; the caller frees it. */
char *group_devices(const group *cases);
/* What its rerun showed, if that was not the same again; otherwise NULL. */
const char *group_rerun_note(const group *cases);

#endif
