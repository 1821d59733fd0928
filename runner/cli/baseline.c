#include "cli/baseline.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_VALUE = 1000
};

/* Jansson's objects serve as ordered maps. */
struct baseline {
    json_t *drivers; /* by a device's label in the latest run: the lines that match its driver */
    json_t *entries; /* by the lines that tell entries apart: {kind, plugin, reason, ids} */
};

baseline *baseline_new(void)
{
    baseline *found = xcalloc(1, sizeof *found);
    *found = (baseline){must(json_object()), must(json_object())};
    return found;
}

void baseline_free(baseline *found)
{
    json_decref(found->drivers);
    json_decref(found->entries);
    free(found);
}

/* Prints `key = "glob"`, where * stands in for whatever a line of INI cannot hold as it is. */
static void print_glob(FILE *out, const char *key, const char *raw)
{
    if (!raw)
        return;
    char *text = text_clean(raw, strlen(raw));
    size_t start = strspn(text, " \t\n"), end = strlen(text);
    while (end > start && strchr(" \t\n", text[end - 1]))
        end--;
    if (start < end) {
        fprintf(out, "%s = \"", key);
        for (size_t i = start; i < end && i < start + LONGEST_VALUE; i++) {
            unsigned char c = (unsigned char)text[i];
            if (strchr("*?[\\", c))
                fputc('\\', out);
            fputc(c < ' ' || c > '~' || c == '"' ? '*' : c, out);
        }
        fputs(end - start > LONGEST_VALUE ? "*\"\n" : "\"\n", out);
    }
    free(text);
}

static void learn_drivers(baseline *found, const run_record *run)
{
    json_object_clear(found->drivers);
    for (size_t i = 0; i < run->device_count; i++) {
        char *lines = NULL;
        size_t length;
        FILE *out = must(open_memstream(&lines, &length));
        print_glob(out, "platform", run->devices[i].platform);
        print_glob(out, "device", run->devices[i].name);
        print_glob(out, "driver", run->devices[i].driver_version);
        fclose(out);
        json_object_set_new(found->drivers, run->devices[i].label, json_string(lines));
        free(lines);
    }
}

/* The entry's lines, after a first one with what else sets it apart. `outcome` is NULL for a case
 * that must never run. */
static char *entry_key(const baseline *found, const char *device, const char *id,
                       const result *outcome, const char *reason)
{
    char *key = NULL;
    size_t length;
    FILE *out = must(open_memstream(&key, &length));
    const char *driver = json_string_value(json_object_get(found->drivers, device));
    fprintf(out, "%.*s %llx\n%s", (int)strcspn(id, "/\n"), id,
            (unsigned long long)hash_text(reason ? reason : "", 0), driver ? driver : "");
    if (outcome) {
        fprintf(out, "status = %s\n", status_name(outcome->status));
        print_glob(out, "cause", outcome->cause);
    }
    fclose(out);
    return key;
}

/* One line without double quotes, straight or curly. */
static json_t *one_line(const char *text)
{
    char *line = text_clean(text, strnlen(text, LONGEST_VALUE));
    for (char *c = line; *c; c++) {
        if (!strncmp(c, "\u201c", 3) || !strncmp(c, "\u201d", 3))
            c[2] = '\x99'; /* an apostrophe */
        else if (*c == '"' || *c == '\n')
            *c = *c == '"' ? '\'' : ' ';
    }
    json_t *string = json_string(line);
    free(line);
    return string;
}

static const char *reason_for(const case_record *item)
{
    const char *texts[] = {item->reason, item->outcome.message, item->outcome.cause};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i] && *texts[i])
            return texts[i];
    return status_name(item->outcome.status);
}

static void add_case(baseline *found, const case_record *item)
{
    bool was_expected = item->expected == EXPECTED_KNOWN_BUG || item->expected == EXPECTED_FLAKE;
    if (!was_expected && !status_is_failure(item->outcome.status))
        return;
    char *key = entry_key(found, item->device, item->id, &item->outcome, item->reason);
    json_t *group = json_object_get(found->entries, key);
    if (!group) {
        char *plugin = must(strndup(item->id, strcspn(item->id, "/ \n]#;")));
        group = must(json_pack("{s:s, s:o, s:o, s:{}}", "kind",
                               item->expected == EXPECTED_FLAKE ? "flake" : "bug", "plugin",
                               one_line(plugin), "reason", one_line(reason_for(item)), "ids"));
        json_object_set_new(found->entries, key, group);
        free(plugin);
    }
    json_object_set_new(json_object_get(group, "ids"), item->id, json_null());
    free(key);
}

static void add_triage(baseline *found, const triage_record *triage)
{
    result outcome = {.status = triage->status, .cause = (char *)triage->cause};
    char *key = entry_key(found, triage->device, triage->id, &outcome, NULL);
    json_t *group = json_object_get(found->entries, key);
    if (group && triage->rerun_status == STATUS_PASS)
        json_object_set_new(group, "kind", json_string("flake"));
    free(key);
}

bool baseline_add(void *data, const record *next, char **error)
{
    (void)error;
    if (next->type == RECORD_RUN)
        learn_drivers(data, &next->run);
    else if (next->type == RECORD_CASE)
        add_case(data, &next->item);
    else if (next->type == RECORD_TRIAGE)
        add_triage(data, &next->triage);
    return true;
}

static const char *text_at(const json_t *group, const char *name)
{
    return json_string_value(json_object_get(group, name));
}

void baseline_write(const baseline *found, FILE *out)
{
    fputs("# Written by `clgauge expect`. The format is in clgauge.ini(5).\n", out);
    const char *key, *id;
    json_t *group, *unused;
    size_t number = 0;
    json_object_foreach(found->entries, key, group)
    {
        fprintf(out, "\n[%s %s %zu]\nreason = \"%s\"%s", text_at(group, "kind"),
                text_at(group, "plugin"), ++number, text_at(group, "reason"), strchr(key, '\n'));
        json_object_foreach(json_object_get(group, "ids"), id, unused) print_glob(out, "id", id);
    }
}
