#include "exec/driver.h"

#include "base/alloc.h"
#include "base/icd_files.h"
#include "base/text.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define SHORTEST_START_SECONDS 10.0
#define SHORTEST_KILL_SECONDS 5.0
#define INSTALL_ADVICE \
    "install your GPU's OpenCL driver, or PoCL to test on the CPU (Debian and Ubuntu: apt " \
    "install pocl-opencl-icd), or name a driver library with --icd."

/* The library that an `icd` stands for; NULL for a folder. */
static char *library_of(const char *icd)
{
    if (icd_is_folder(icd))
        return NULL;
    string_list files = icd_files(icd);
    char *error = NULL; /* the worker meets it again */
    char *library = files.count ? icd_library(files.items[0], &error) : NULL;
    free(error);
    string_list_clear(&files);
    return library;
}

/* ocl-icd takes a folder, an .icd file or a library in OCL_ICD_VENDORS. The Khronos loader takes
 * only a folder there, with a final slash in older versions, and finds no installed driver if it is
 * none; it takes libraries in OCL_ICD_FILENAMES. */
static string_list environment_for(const device_choice *choice)
{
    string_list environment = {0};
    if (choice->icd) {
        char *library = library_of(choice->icd);
        string_list_take(&environment, xasprintf("OCL_ICD_VENDORS=%s%s", choice->icd,
                                                 icd_is_folder(choice->icd) ? "/" : ""));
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

static string_list strings_from_json(json_t *array)
{
    string_list list = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        string_list_add(&list, text ? text : "");
    }
    return list;
}

static device_list list_from_json(json_t *json)
{
    string_list empty = strings_from_json(json_object_get(json, "empty_platforms"));
    device_list list = {.empty_platforms = empty.items, .empty_platform_count = empty.count};
    json_t *devices = json_object_get(json, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        device_info device;
        if (device_info_from_json(json_array_get(devices, i), &device))
            *APPEND(list.devices, list.device_count) = device;
    }
    return list;
}

static bool fail_with_all(const string_list *sentences, char **error)
{
    char *text = string_list_join(sentences, "\n");
    set_error(error, "%s", text);
    free(text);
    return false;
}

static bool explain_empty_platforms(const driver *surveyed, char **error)
{
    char *platforms = device_list_text(&surveyed->found);
    set_error(error, "no OpenCL device:\n%s%s%s", platforms, *error ? *error : "",
              *error ? "\n" : "");
    free(platforms);
    const char *cache = getenv("XDG_CACHE_HOME");
    cache = cache && *cache ? cache : getenv("HOME");
    if (cache && access(cache, W_OK) != 0)
        return FAIL(error,
                    "%sA driver may need a cache, and %s is not writable: set XDG_CACHE_HOME to a "
                    "folder that is.",
                    *error, cache);
    return FAIL(error, "%sCheck that this user may open the device%s", *error,
                strstr(*error, "Portable Computing Language")
                    ? "."
                    : ". If its driver is not among these: " INSTALL_ADVICE);
}

static bool explain_no_device(const driver *surveyed, char **error)
{
    const char *icd = surveyed->choice->icd, *inherited = getenv("OCL_ICD_VENDORS");
    if (surveyed->missing.count)
        fail_with_all(&surveyed->missing, error);
    if (surveyed->found.empty_platform_count)
        return explain_empty_platforms(surveyed, error);
    if (surveyed->missing.count)
        return false;
    if (icd)
        return FAIL(error, "no OpenCL platform in %s", icd);
    string_list installed = icd_files(inherited);
    if (installed.count) {
        char *names = string_list_join(&installed, ", ");
        set_error(error, "no OpenCL device: none of these drivers finds one: %s", names);
        free(names);
        string_list_clear(&installed);
        return false;
    }
    if (inherited && *inherited)
        set_error(error, "no OpenCL driver in %s, which OCL_ICD_VENDORS names", inherited);
    else
        set_error(error, "no OpenCL driver is installed");
    return FAIL(error, "%s: " INSTALL_ADVICE, *error);
}

/* What the user has named must be there. Of the installed drivers, one may be a leftover. */
static bool take_listing(driver *surveyed, json_t *answer, char **error)
{
    json_t *missing = json_object_get(answer, "missing");
    surveyed->found = list_from_json(answer);
    surveyed->missing = strings_from_json(json_object_get(missing, "drivers"));
    if (!surveyed->found.device_count)
        return explain_no_device(surveyed, error);
    if (surveyed->choice->icd && surveyed->missing.count)
        return fail_with_all(&surveyed->missing, error);
    string_list layers = strings_from_json(json_object_get(missing, "layers"));
    bool has_layers = !layers.count || fail_with_all(&layers, error);
    string_list_clear(&layers);
    return has_layers;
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
    bool is_usable = take_listing(surveyed, answer, error);
    json_decref(answer);
    return is_usable;
}

void driver_clear(driver *surveyed)
{
    driver_keep_spares(surveyed, 0);
    if (surveyed->lister)
        process_dismiss(surveyed->lister);
    process_free(surveyed->lister, true);
    device_list_clear(&surveyed->found);
    string_list_clear(&surveyed->missing);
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

static bool is_type(const char *selection)
{
    return fnmatch("@(cpu|gpu|accelerator|custom)", selection, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool device_is_selected(const device_list *found, size_t index, const char *selection)
{
    const device_info *device = &found->devices[index];
    if (!selection)
        return index == default_device(found);
    if (strcasecmp(selection, "all") == 0)
        return true;
    if (is_type(selection))
        return strcasecmp(device->type, selection) == 0;
    if (fnmatch("+([0-9]):+([0-9])", selection, FNM_EXTMATCH) == 0) {
        char *colon;
        return strtoull(selection, &colon, 10) == device->platform_index &&
               strtoull(colon + 1, NULL, 10) == device->device_index;
    }
    return name_matches(device->name, selection) || name_matches(device->platform, selection) ||
           name_matches(device->opencl_version, selection);
}

void driver_name_missing(const driver *surveyed)
{
    for (size_t i = 0; i < surveyed->missing.count; i++)
        text_complain(surveyed->missing.items[i]);
}

bool driver_may_miss_a_device(const driver *surveyed, const char *selection)
{
    const device_info *usual = &surveyed->found.devices[default_device(&surveyed->found)];
    return surveyed->missing.count &&
           (selection ? is_type(selection) || strcasecmp(selection, "all") == 0
                      : strcmp(usual->type, "gpu") != 0);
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
