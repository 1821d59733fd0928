/* A made-up catalog and device, for testing config/ and plan/ without a driver. */
#ifndef TESTS_SAMPLE_PLUGINS_H
#define TESTS_SAMPLE_PLUGINS_H

#include "model/catalog.h"
#include "model/device_info.h"

/* copy/range (size 1 to 1 TiB, src, via), copy/small (size 1 to 32), image/read (format, width,
 * filter). Their stock sweeps have 4 cases, 2 cases, and one for each format. */
extern const catalog sample_plugins;
/* Has R-UNORM_INT8, RGBA-UNORM_INT8, RGBA-FLOAT and a vendor's format. */
extern const device_info sample_device;

#endif
