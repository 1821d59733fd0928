/* Other answers from clGetDeviceInfo. */
#include "fault.h"

#include "base/alloc.h"

#include <string.h>

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                          size_t *size_out)
{
    for (size_t i = 0; i < COUNT_OF(chosen_fault->answers); i++) {
        const struct answer *answer = &chosen_fault->answers[i];
        if (answer->query != name)
            continue;
        if (answer->status != CL_SUCCESS)
            return answer->status;
        if (answer->text)
            return layer_answer(answer->text, strlen(answer->text) + 1, room, value, size_out);
        size_t size = 0;
        driver.clGetDeviceInfo(device, name, 0, NULL, &size);
        return layer_answer(&answer->number, size, room, value, size_out);
    }
    return driver.clGetDeviceInfo(device, name, room, value, size_out);
}

void answers_install(cl_icd_dispatch *calls)
{
    calls->clGetDeviceInfo = device_info;
}
