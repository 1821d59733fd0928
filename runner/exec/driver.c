#include "exec/driver.h"

#include "base/alloc.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define SHORTEST_START_SECONDS 10.0
#define SHORTEST_KILL_SECONDS 5.0

static bool is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

/* The library that an `icd` stands for; NULL for a folder. */
static char *icd_library(const char *icd)
{
    if (is_folder(icd))
        return NULL;
    if (fnmatch("*.icd", icd, 0) != 0)
        return xstrdup(icd);
    char *library = NULL;
    FILE *file = fopen(icd, "re");
    if (file && fscanf(file, "%m[^\r\n]", &library) != 1)
        library = NULL;
    if (file)
        fclose(file);
    return library;
}

/* ocl-icd takes a folder, an .icd file or a library in OCL_ICD_VENDORS. The Khronos loader takes
 * only a folder there, with a final slash in older versions, and finds no installed driver if it is
 * none; it takes libraries in OCL_ICD_FILENAMES. */
static string_list environment_for(const device_choice *choice)
{
    string_list environment = {0};
    if (choice->icd) {
        char *library = icd_library(choice->icd);
        string_list_take(&environment, xasprintf("OCL_ICD_VENDORS=%s%s", choice->icd,
                                                 is_folder(choice->icd) ? "/" : ""));
        string_list_take(&environment, library ? xasprintf("OCL_ICD_FILENAMES=%s", library)
                                               : xstrdup("OCL_ICD_FILENAMES"));
        free(library);
    }
    for (size_t i = 0; i < choice->env.count; i++)
        string_list_add(&environment, choice->env.items[i]);
    return environment;
}

double driver_start_seconds(const driver *surveyed)
{
    return fmax(surveyed->timeout, SHORTEST_START_SECONDS);
}

static process *start_worker(const driver *surveyed, char **error)
{
    return process_start(&surveyed->environment, fmax(surveyed->timeout, SHORTEST_KILL_SECONDS),
                         error);
}

void driver_keep_spares(driver *surveyed, unsigned count)
{
    while (surveyed->spare_count > count)
        process_free(surveyed->spares[--surveyed->spare_count], true);
    char *error = NULL; /* whoever needs the worker meets it again */
    for (process *spare; surveyed->spare_count < count && surveyed->spare_count < MAX_SPARES &&
                         (spare = start_worker(surveyed, &error));) {
        process_send(spare, FRAME_WARM, NULL, 0, NULL, 0);
        surveyed->spares[surveyed->spare_count++] = spare;
    }
    free(error);
}

process *driver_start_worker(driver *surveyed, char **error)
{
    if (!surveyed->spare_count)
        return start_worker(surveyed, error);
    process *oldest = surveyed->spares[0];
    memmove(surveyed->spares, surveyed->spares + 1, --surveyed->spare_count * sizeof oldest);
    driver_keep_spares(surveyed, surveyed->spare_count + 1);
    return oldest;
}

static device_list list_from_json(json_t *json)
{
    device_list list = {0};
    json_t *devices = json_object_get(json, "devices");
    json_t *empty = json_object_get(json, "empty_platforms");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        device_info device;
        if (device_info_from_json(json_array_get(devices, i), &device))
            *APPEND(list.devices, list.device_count) = device;
    }
    for (size_t i = 0; i < json_array_size(empty); i++) {
        const char *name = json_string_value(json_array_get(empty, i));
        *APPEND(list.empty_platforms, list.empty_platform_count) = xstrdup(name ? name : "");
    }
    return list;
}

static void explain_no_device(const driver *surveyed, char **error)
{
    const char *icd = surveyed->choice->icd, *inherited = getenv("OCL_ICD_VENDORS");
    if (surveyed->found.empty_platform_count) {
        char *platforms = device_list_text(&surveyed->found);
        set_error(error, "no OpenCL device:\n%s", platforms);
        free(platforms);
    } else if (icd) {
        set_error(error,
                  "no OpenCL driver in %s: check that it is a driver library or an .icd file, and "
                  "that ldd finds all that the library needs",
                  icd);
        return;
    } else if (inherited && *inherited) {
        set_error(error, "no OpenCL driver in %s, which OCL_ICD_VENDORS names\n", inherited);
    } else {
        set_error(error, "no OpenCL driver is installed\n");
    }
    set_error(error,
              "%sInstall your GPU's OpenCL driver, or PoCL to test on the CPU (Debian and Ubuntu: "
              "apt install pocl-opencl-icd), or name a driver library with --icd.",
              *error);
}

bool driver_survey(driver *surveyed, const device_choice *choice, double timeout, char **error)
{
    *surveyed =
        (driver){.choice = choice, .environment = environment_for(choice), .timeout = timeout};
    surveyed->lister = driver_start_worker(surveyed, error);
    if (!surveyed->lister)
        return FAIL(error, "a worker %s", *error);
    json_t *answer =
        process_ask(surveyed->lister, FRAME_LIST, NULL, 0, driver_start_seconds(surveyed), error);
    if (!answer && choice->icd)
        return FAIL(error, "while listing its devices, the driver %s %s", choice->icd, *error);
    if (!answer)
        return FAIL(error,
                    "while listing its devices, an OpenCL driver %s\n"
                    "To load one driver alone, name it with --icd.",
                    *error);
    surveyed->found = list_from_json(answer);
    json_decref(answer);
    if (!surveyed->found.device_count)
        explain_no_device(surveyed, error);
    return surveyed->found.device_count > 0;
}

void driver_clear(driver *surveyed)
{
    driver_keep_spares(surveyed, 0);
    if (surveyed->lister)
        process_dismiss(surveyed->lister);
    process_free(surveyed->lister, true);
    device_list_clear(&surveyed->found);
    string_list_clear(&surveyed->environment);
    *surveyed = (driver){0};
}

static size_t default_device(const device_list *found)
{
    for (size_t i = 0; i < found->device_count; i++)
        if (strcmp(found->devices[i].type, "gpu") == 0)
            return i;
    return 0;
}

static bool name_matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0 || strcasestr(name, pattern);
}

bool device_is_selected(const device_list *found, size_t index, const char *selection)
{
    static const char *const types[] = {"cpu", "gpu", "accelerator", "custom"};
    const device_info *device = &found->devices[index];
    if (!selection)
        return index == default_device(found);
    if (strcasecmp(selection, "all") == 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcasecmp(selection, types[i]) == 0)
            return strcmp(device->type, types[i]) == 0;
    if (fnmatch("+([0-9]):+([0-9])", selection, FNM_EXTMATCH) == 0) {
        char *colon;
        return strtoull(selection, &colon, 10) == device->platform_index &&
               strtoull(colon + 1, NULL, 10) == device->device_index;
    }
    return name_matches(device->name, selection) || name_matches(device->platform, selection) ||
           name_matches(device->opencl_version, selection);
}

char *device_list_text(const device_list *found)
{
    char *text = NULL;
    size_t length;
    FILE *out = must(open_memstream(&text, &length));
    for (size_t i = 0; i < found->device_count; i++) {
        const device_info *device = &found->devices[i];
        fprintf(out, "%u:%u  %s  %s\n", device->platform_index, device->device_index, device->type,
                device->name);
        fprintf(out, "     %s, driver %s, %.1f GiB\n     %s\n", device->platform,
                device->driver_version, (double)device->memory_bytes / (1 << 30),
                device->opencl_version);
    }
    for (size_t i = 0; i < found->empty_platform_count; i++)
        fprintf(out, "Platform %s has no device.\n", found->empty_platforms[i]);
    fclose(out);
    return must(text);
}
