#include "host/missing.h"

#include "base/alloc.h"
#include "base/icd_files.h"
#include "base/text.h"
#include "host/devices.h"

#include <CL/cl_ext.h>
#include <clgauge/calls.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef void *find_function_fn(const char *name);

/* One that the loader has already taken is not opened anew. */
static bool check_driver(const char *library, char **error)
{
    void *driver = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!driver)
        return FAIL(error, "%s", dlerror());
    find_function_fn *find = (find_function_fn *)dlsym(driver, "clGetExtensionFunctionAddress");
    clIcdGetPlatformIDsKHR_fn list =
        find ? (clIcdGetPlatformIDsKHR_fn)find("clIcdGetPlatformIDsKHR") : NULL;
    if (find && !list) /* ocl-icd also takes it from here */
        list = (clIcdGetPlatformIDsKHR_fn)dlsym(driver, "clIcdGetPlatformIDsKHR");
    if (!list)
        return FAIL(error, "%s is no OpenCL driver: it lacks clIcdGetPlatformIDsKHR", library);
    cl_int code = list(0, NULL, &(cl_uint){0});
    return code == CL_SUCCESS || code == CL_PLATFORM_NOT_FOUND_KHR ||
           FAIL(error, "clIcdGetPlatformIDsKHR gave %s", cg_code_name(code));
}

static bool check_layer(const char *library, char **error)
{
    void *layer = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
    if (layer && dlsym(layer, "clGetLayerInfo"))
        return true;
    return FAIL(error, "%s",
                dlopen(library, RTLD_NOW) ? "the ICD loader did not take it as a layer"
                                          : dlerror());
}

/* Takes the cause. */
static void note(json_t *list, const char *kind, const char *name, char *cause)
{
    set_error(&cause, "the %s %s does not load: %s", kind, name, cause);
    json_array_append_new(list, text_to_json(cause));
    free(cause);
}

static json_t *missing_drivers(void)
{
    json_t *missing = must(json_array());
    string_list files = icd_files(getenv("OCL_ICD_VENDORS")), mute = platforms_that_fail();
    for (size_t i = 0; i < files.count; i++) {
        char *cause = NULL, *library = icd_library(files.items[i], &cause);
        if (!library || !check_driver(library, &cause))
            note(missing, "driver", files.items[i], cause);
        free(library);
    }
    for (size_t i = 0; i < mute.count; i++)
        json_array_append_new(missing, text_to_json(mute.items[i]));
    string_list_clear(&files);
    string_list_clear(&mute);
    return missing;
}

static json_t *missing_layers(char *libraries)
{
    json_t *missing = must(json_array());
    for (const char *library; (library = strsep(&libraries, ":"));) {
        char *cause = NULL;
        if (*library && !check_layer(library, &cause))
            note(missing, "layer", library, cause);
    }
    return missing;
}

json_t *host_find_missing(void)
{
    /* A copy, since ocl-icd cuts the variable up as it starts. */
    const char *named = getenv("OPENCL_LAYERS");
    char *layers = xstrdup(named ? named : "");
    json_t *drivers = missing_drivers();
    json_t *found =
        must(json_pack("{so so}", "drivers", drivers, "layers", missing_layers(layers)));
    free(layers);
    return found;
}
