#include "base/text.h"
#include "cli/selection.h"
#include "exec/driver.h"

#include <stdlib.h>

static exit_status print_devices(const option_values *options, char **error)
{
    device_choice choice = {.icd = options->icd};
    driver surveyed;
    bool found = driver_survey(&surveyed, &choice, options->job.timeout, error);
    if (found) {
        char *text = device_list_text(&surveyed.found);
        text_print(stdout, "%s", text);
        free(text);
        driver_name_missing(&surveyed);
    }
    driver_clear(&surveyed);
    return found ? EXIT_AS_EXPECTED : EXIT_COULD_NOT_RUN;
}

static exit_status devices(const arguments *given)
{
    char *error = NULL;
    option_values options;
    exit_status verdict = resolve_command_line(given, &options, &error)
                              ? print_devices(&options, &error)
                              : EXIT_WRONG_CALL;
    option_values_clear(&options);
    return conclude(verdict, error);
}

const command command_devices = {
    .name = "devices",
    .summary = "List the OpenCL devices",
    .details = "Each entry starts with its PLATFORM:DEVICE, which --device takes.\n",
    .config_options = "icd timeout",
    .run = devices,
};
