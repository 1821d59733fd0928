#include "cli/options.h"

#include "base/nearest.h"
#include "config/option_table.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 26,
    HELP_WIDTH = 80
};

/* An option that the command takes, from either list. */
typedef struct accepted {
    command_option shown;
    const option_def *config; /* NULL for the command's own */
    char *spelling;           /* --fail-fast */
} accepted;

typedef struct accepted_list {
    accepted *items;
    size_t count;
} accepted_list;

static void accept_option(accepted_list *list, command_option shown, const option_def *config)
{
    char *spelling = xasprintf("--%s", shown.name);
    for (char *c = spelling; (c = strchr(c, '_'));)
        *c = '-';
    *APPEND(list->items, list->count) = (accepted){shown, config, spelling};
}

static bool takes(const command *which, const option_def *option)
{
    if (!which->config_options || !(option->places & ON_COMMAND_LINE))
        return false;
    char *all = xasprintf(" %s ", which->config_options), *one = xasprintf(" %s ", option->name);
    bool found = strstr(all, one) || strstr(all, " * ");
    free(all);
    free(one);
    return found;
}

static accepted_list options_of(const command *which)
{
    accepted_list list = {0};
    for (const command_option *own = which->options; own && own->name; own++)
        accept_option(&list, *own, NULL);
    for (const option_def *option = option_table; option->name; option++)
        if (takes(which, option)) {
            const char *letter = option->alias ? option->alias : "";
            accept_option(&list,
                          (command_option){option->name, *letter, option->value, option->help},
                          option);
        }
    accept_option(&list, (command_option){"help", 'h', NULL, "show this help"}, NULL);
    return list;
}

static void clear_accepted(accepted_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].spelling);
    free(list->items);
}

/* Finds -x, -xVALUE, --name or --name=VALUE. Unlike getopt_long it takes no abbreviations, which a
 * new option would break. */
static const accepted *find_option(const accepted_list *list, const char *word, const char **value,
                                   char **error)
{
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    *value = word[length] ? word + length + (word[length] == '=') : NULL;
    char *typed = must(strndup(word, is_long ? length : strlen(word)));
    for (char *c = typed; (c = strchr(c, '_'));)
        *c = '-';
    const accepted *found = NULL;
    nearest guess = {.typed = typed};
    for (size_t i = 0; i < list->count; i++) {
        const accepted *each = &list->items[i];
        nearest_offer(&guess, each->spelling);
        if (is_long ? strcmp(typed, each->spelling) == 0 : word[1] == each->shown.letter)
            found = each;
    }
    if (!found)
        nearest_explain(&guess, error, "unknown option '%s'", typed);
    string_list_clear(&guess.offered);
    free(typed);
    return found;
}

/* Moves `words` on if the value is the next word. */
static bool parse_option(const accepted_list *list, char ***words, arguments *given, char **error)
{
    const char *value;
    const accepted *option = find_option(list, **words, &value, error);
    if (!option)
        return false;
    if (!option->shown.value && value && !option->config)
        return FAIL(error, "%s takes no value", option->spelling);
    const char *next = (*words)[1];
    if (option->shown.value && !value && next && strncmp(next, "--", 2) != 0)
        value = *++*words;
    if (option->shown.value && (!value || !*value))
        return FAIL(error, "%s needs a value: %s", option->spelling, option->shown.value);
    entry_add(&given->options, option->shown.name, value ? value : "yes", NULL);
    return true;
}

bool arguments_parse(const command *which, int argc, char **argv, arguments *given, char **error)
{
    accepted_list list = options_of(which);
    bool ok = true, options_ended = false;
    *given = (arguments){0};
    for (char **word = argv + 1; ok && word < argv + argc; word++) {
        if (options_ended || (*word)[0] != '-' || !(*word)[1])
            string_list_add(&given->operands, *word);
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else
            ok = parse_option(&list, &word, given, error);
    }
    clear_accepted(&list);
    if (!ok || arguments_value(given, "help"))
        return ok;
    if (given->operands.count < which->min_operands)
        return FAIL(error, "%s needs %s", which->name, which->operands);
    if (given->operands.count > which->max_operands)
        return FAIL(error, "unexpected argument '%s'", given->operands.items[which->max_operands]);
    return true;
}

const char *arguments_value(const arguments *given, const char *name)
{
    const entry *found = entry_find(&given->options, name);
    return found ? found->value : NULL;
}

void arguments_clear(arguments *given)
{
    string_list_clear(&given->operands);
    entry_list_clear(&given->options);
}

/* Goes on from `column`, and breaks lines at spaces. */
static void print_wrapped(FILE *out, const char *text, int column)
{
    for (int length; *text; text += length + (text[length] == ' ')) {
        length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH)
            column = fprintf(out, "\n") - 1;
        column += fprintf(out, "%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "",
                          length, text);
    }
    fputc('\n', out);
}

static void print_option(FILE *out, const accepted *option)
{
    const command_option *shown = &option->shown;
    const option_def *config = option->config;
    int column = shown->letter ? fprintf(out, "  -%c, ", shown->letter) : fprintf(out, "      ");
    column += fprintf(out, "%s%s%s", option->spelling, shown->value ? " " : "",
                      shown->value ? shown->value : "");
    char *help;
    if (config && config->min)
        help = xasprintf("%s (%s to %s; default: %s)", shown->help, config->min, config->max,
                         config->fallback);
    else if (config && config->fallback)
        help = xasprintf("%s (default: %s)", shown->help, config->fallback);
    else
        help = xasprintf("%s%s", shown->help, config && config->repeats ? " (repeatable)" : "");
    print_wrapped(out, help, column);
    free(help);
}

void command_print_help(const command *which, FILE *out)
{
    fprintf(out, "Usage: clgauge %s [OPTION...]%s%s\n\n%s\n", which->name,
            which->operands ? " " : "", which->operands ? which->operands : "",
            which->summary ? which->summary : "For clgauge's own use.");
    if (which->details)
        fprintf(out, "\n%s", which->details);
    fputs("\nOptions:\n", out);
    accepted_list list = options_of(which);
    for (size_t i = 0; i < list.count; i++)
        print_option(out, &list.items[i]);
    clear_accepted(&list);
}
