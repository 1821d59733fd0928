#include "base/text.h"
#include "cli/options.h"
#include "report/comparison.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_THRESHOLD 0.10

static bool read_threshold(const char *text, double *threshold, char **error)
{
    char *end = NULL;
    double percent = strtod(text, &end);
    bool is_number = end != text;
    end += strspn(end, " ");
    bool has_sign = *end == '%';
    if (!is_number || end[has_sign] || !(percent >= 0 && percent <= 10000))
        return FAIL(error, "--threshold takes a percentage from 0%% to 10000%%, not '%s'", text);
    if (!has_sign && percent > 0 && percent < 1)
        return FAIL(error, "--threshold %s is ambiguous: write %g%% or %g%%", text, percent * 100,
                    percent);
    *threshold = percent / 100;
    return true;
}

static exit_status run(const arguments *given)
{
    char *error = NULL;
    const char *text = arguments_value(given, "threshold");
    double threshold = DEFAULT_THRESHOLD;
    comparison found = {0};
    exit_status outcome = EXIT_WRONG_CALL;
    if ((!text || read_threshold(text, &threshold, &error)) &&
        compare_files(given->operands.items[0], given->operands.items[1], threshold, &found,
                      &error)) {
        comparison_print(stdout, &found, arguments_value(given, "all"));
        outcome = comparison_exit_status(&found);
    } else {
        text_complain(error);
    }
    comparison_clear(&found);
    free(error);
    return outcome;
}

const command command_compare = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "List the verdicts and speeds that changed between two results files",
    .details =
        "A figure has changed if a rank test of its rounds shows a change beyond the threshold.\n\n"
        "Exit status: 0 no change for the worse was shown; 1 a case newly fails, fails in another\n"
        "way or is no longer checked, or a figure is slower; 2 a wrong call, or a file that\n"
        "cannot be read; 3 inconclusive, as when a run is unfinished or the machine was busy.\n",
    .min_operands = 2,
    .max_operands = 2,
    .config_options = "",
    .options =
        (const command_option[]){
            {"threshold", 0, "PERCENT", "the least change of time that counts (default 10%)"},
            {"all", 0, NULL, "list every figure and every changed verdict"},
            {0}},
    .run = run};
