/* A hash table from any text to a place in an array: a JSON object is one. */
#ifndef REPORT_LOOKUP_H
#define REPORT_LOOKUP_H

#include "base/alloc.h"

#include <jansson.h>
#include <stdint.h>

#define NOWHERE SIZE_MAX

/* Empty when zeroed. */
typedef struct lookup {
    json_t *places;
} lookup;

static inline size_t lookup_find(const lookup *table, const char *key)
{
    json_t *place = json_object_get(table->places, key);
    return place ? (size_t)json_integer_value(place) : NOWHERE;
}

/* The place of `key`, which becomes `next_place` if it had none. */
static inline size_t lookup_add(lookup *table, const char *key, size_t next_place)
{
    size_t place = lookup_find(table, key);
    if (place != NOWHERE)
        return place;
    if (!table->places)
        table->places = must(json_object());
    json_object_set_new_nocheck(table->places, key, must(json_integer((json_int_t)next_place)));
    return next_place;
}

static inline void lookup_clear(lookup *table)
{
    json_decref(table->places);
    table->places = NULL;
}

#endif
