/* Image cases counted by format and image type, for each model of device and plugin. */
#ifndef REPORT_FORMAT_GRID_H
#define REPORT_FORMAT_GRID_H

#include "report/digest_data.h"

typedef struct format_grid format_grid;

format_grid *format_grid_new(void);
void format_grid_free(format_grid *all);
/* Passes over a case that has no format. */
void format_grid_add(format_grid *all, const tested_device *device, const case_record *item);
/* A list of [model, plugin, format, types, counts by name, the id of one of its worst cases]. */
json_t *format_grid_to_json(const format_grid *all);

/* The columns of a tally that are not 0, as an object. */
json_t *counts_to_json(const uint64_t counts[COLUMN_COUNT]);

#endif
