#include "report/format_grid.h"

#include "report/id_text.h"

#include <stdlib.h>
#include <string.h>

#define MOST_CELLS 50000
#define SEPARATOR "\1" /* never in clean text */

typedef struct cell {
    char *key; /* model, plugin, format and types */
    uint64_t counts[COLUMN_COUNT];
    char *worst_id;
    int worst_rank;
} cell;

struct format_grid {
    lookup places;
    cell *cells;
    size_t cell_count;
};

format_grid *format_grid_new(void)
{
    return xcalloc(1, sizeof(format_grid));
}

void format_grid_free(format_grid *all)
{
    for (size_t i = 0; i < all->cell_count; i++) {
        free(all->cells[i].key);
        free(all->cells[i].worst_id);
    }
    free(all->cells);
    lookup_clear(&all->places);
    free(all);
}

/* A new string, or NULL if neither the id nor the defaults have the key. */
static char *value_of(const char *id, const char *key, const json_t *defaults)
{
    id_param given;
    return id_find_param(id, key, &given) ? must(strndup(given.value, (size_t)given.value_length))
                                          : id_default(id, key, defaults);
}

/* "2d to 3d", "2d", or else the test's name, which then implies the types. */
static char *name_types(const char *id, const json_t *defaults)
{
    static const char *const lone_keys[] = {"type", "image", "direction"};
    char *from = value_of(id, "from", defaults), *to = value_of(id, "to", defaults);
    char *name = from && to ? xasprintf("%s to %s", from, to)
                 : from     ? xasprintf("from %s", from)
                 : to       ? xasprintf("to %s", to)
                            : NULL;
    free(from);
    free(to);
    for (size_t i = 0; !name && i < COUNT_OF(lone_keys); i++)
        name = value_of(id, lone_keys[i], defaults);
    size_t start = id_plugin_length(id), end = id_test_length(id);
    start += start < end;
    return name ? name : xasprintf("%.*s", (int)(end - start), id + start);
}

static int rank(size_t place)
{
    static const int ranks[COLUMN_COUNT] = {
        [STATUS_SKIP] = 1,  [STATUS_PASS] = 2, [STATUS_WARN] = 3,  [COLUMN_KNOWN] = 4,
        [STATUS_ERROR] = 5, [STATUS_FAIL] = 6, [STATUS_CRASH] = 6, [STATUS_TIMEOUT] = 6};
    return ranks[place];
}

void format_grid_add(format_grid *all, const tested_device *device, const case_record *item)
{
    char *format = value_of(item->id, "format", device->defaults);
    if (!format)
        return;
    char *types = name_types(item->id, device->defaults);
    char *key = xasprintf("%s" SEPARATOR "%.*s" SEPARATOR "%s" SEPARATOR "%s", device->name,
                          (int)id_plugin_length(item->id), item->id, format, types);
    size_t place = all->cell_count < MOST_CELLS ? lookup_add(&all->places, key, all->cell_count)
                                                : lookup_find(&all->places, key);
    if (place == all->cell_count)
        APPEND(all->cells, all->cell_count)->key = xstrdup(key);
    free(key);
    free(types);
    free(format);
    if (place == NOWHERE)
        return;
    cell *found = &all->cells[place];
    size_t where = column_of(item);
    found->counts[where]++;
    if (rank(where) > found->worst_rank) {
        found->worst_rank = rank(where);
        free(found->worst_id);
        found->worst_id = xstrdup(item->id);
    }
}

json_t *counts_to_json(const uint64_t counts[COLUMN_COUNT])
{
    json_t *json = must(json_object());
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (counts[i])
            json_object_set_new(json, column_name(i), json_integer((json_int_t)counts[i]));
    }
    return json;
}

json_t *format_grid_to_json(const format_grid *all)
{
    json_t *list = must(json_array());
    for (size_t i = 0; i < all->cell_count; i++) {
        json_t *row = must(json_array());
        for (const char *part = all->cells[i].key;; part++) {
            size_t length = strcspn(part, SEPARATOR);
            json_array_append_new(row, json_stringn(part, length));
            part += length;
            if (!*part)
                break;
        }
        json_array_append_new(row, counts_to_json(all->cells[i].counts));
        json_array_append_new(row, json_string(all->cells[i].worst_id));
        json_array_append_new(list, row);
    }
    return list;
}
