/* Finding devices and asking them what they are. */
#ifndef HOST_DEVICES_H
#define HOST_DEVICES_H

#include "base/string_list.h"
#include "model/device_info.h"

/* False if there is no such device. */
bool device_find(unsigned platform_index, unsigned device_index, cl_platform_id *platform,
                 cl_device_id *device, device_info *info);
void device_add_formats(cl_context context, device_info *info);
/* A sentence for each platform whose list of devices is an error, not just empty. */
string_list platforms_that_fail(void);

#endif
