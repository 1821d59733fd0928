#include "damage.h"

#include <string.h>

enum {
    CHUNK = 4096,
    PLENTY = 1 << 20
};

static const patch *if_unchecked(const sighting *seen, const patch *owner)
{
    for (const patch *over = seen->expected.top; over && over != seen->checked; over = over->below)
        if (over == owner && over->copy)
            return over;
    return NULL;
}

static uint64_t divide_up(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static void frame(picture *drawn, const cg_object *object, uint64_t position)
{
    const size_t *size = object->shape.size;
    uint64_t at = position - object->offset;
    if (size[1] > 1) {
        drawn->pitch = object->row_pitch;
        drawn->width = size[0] * object->pixel;
        drawn->rows = size[1];
    } else {
        drawn->pitch =
            cg_round_up(divide_up(size[0], PICTURE_ROWS), PICTURE_COLUMNS) * object->pixel;
        drawn->width = MIN(drawn->pitch, size[0] * object->pixel);
        drawn->rows = divide_up(size[0] * object->pixel, drawn->pitch);
    }
    drawn->start = position - at % object->slice_pitch;
    drawn->cell_bytes = divide_up(drawn->width / object->pixel, PICTURE_COLUMNS) * object->pixel;
    drawn->cell_rows = divide_up(drawn->rows, PICTURE_ROWS);
}

static void mark(picture *drawn, const cg_object *object, uint64_t position)
{
    if (!drawn->pitch)
        frame(drawn, object, position);
    uint64_t y = (position - drawn->start) / drawn->pitch;
    uint64_t x = (position - drawn->start) % drawn->pitch;
    if (y < drawn->rows && x < drawn->width)
        drawn->wrong[y / drawn->cell_rows][x / drawn->cell_bytes] = true;
}

const char *cg_draw(cg_case *c, const sighting *seen, const damage *found)
{
    const picture *drawn = &found->drawn;
    if (!drawn->pitch)
        return NULL;
    uint64_t end = MIN(found->surveyed_to, seen->object->offset + cg_padded_bytes(seen->object));
    char *text = cg_zeroed(c, PICTURE_ROWS * (PICTURE_COLUMNS + 1) + 1), *next = text;
    for (uint64_t y = 0; y < drawn->rows; y += drawn->cell_rows) {
        uint64_t row = drawn->start + y * drawn->pitch;
        if (row >= end)
            break;
        for (uint64_t x = 0; x < drawn->width; x += drawn->cell_bytes) {
            bool inside = if_unchecked(seen, cg_contents_run(seen->expected, row + x, 1).owner);
            bool wrong = drawn->wrong[y / drawn->cell_rows][x / drawn->cell_bytes];
            *next++ = ".oXX"[2 * wrong + inside];
        }
        *next++ = '\n';
    }
    return text;
}

static uint64_t wrong_bytes(const damage *found)
{
    return found->inside.count + found->outside.count + found->guard.count;
}

static void note(spot *kind, const sighting *seen, const seen_row *row, uint64_t position,
                 const run *part)
{
    if (kind->count++)
        return;
    kind->position = position;
    kind->owner = if_unchecked(seen, part->owner);
    kind->owner_from = part->owner_from;
    kind->length = MIN(part->length, SHOWN_BYTES);
    cg_contents_write(seen->expected, position, kind->expected, kind->length);
    memcpy(kind->found, row->found + (position - row->position), kind->length);
}

/* Returns how many bytes it has dealt with. */
static size_t survey_byte(cg_case *c, const sighting *seen, const seen_row *row, uint64_t at,
                          damage *found)
{
    const cg_object *object = seen->object;
    uint64_t position = row->position + at;
    run part = cg_contents_run(seen->expected, position, row->width - at);
    excuse given = cg_excuse(seen, row, position);
    if (given.inherited_from && cg_differs_from_source(c, &found->source, &part, row->found[at]))
        given.kind = LEEWAY_NONE;
    if (given.kind != LEEWAY_NONE) {
        if (given.kind != LEEWAY_ALLOWED && !found->doubt.kind)
            found->doubt = given;
        if (given.kind == found->doubt.kind)
            note(&found->doubtful, seen, row, position, &part);
        return given.covered;
    }
    if (position - object->offset >= cg_padded_bytes(object)) {
        note(&found->guard, seen, row, position, &part);
        return 1;
    }
    note(if_unchecked(seen, part.owner) ? &found->inside : &found->outside, seen, row, position,
         &part);
    mark(&found->drawn, object, position);
    return 1;
}

static void survey_row(cg_case *c, const sighting *seen, const seen_row *row, damage *found)
{
    unsigned char expected[CHUNK];
    uint64_t at = 0;
    while (at < row->width && wrong_bytes(found) < PLENTY) {
        uint64_t first = at, end = MIN(row->width, at + CHUNK);
        cg_contents_write(seen->expected, row->position + first, expected, end - first);
        if (memcmp(expected, row->found + first, end - first) == 0)
            at = end;
        while (at < end)
            at += expected[at - first] == row->found[at] ? 1 : survey_byte(c, seen, row, at, found);
    }
    found->surveyed_to = row->position + at;
}

void cg_survey(cg_case *c, const sighting *seen, damage *found)
{
    const span *box = &seen->box;
    *found = (damage){0};
    for (uint64_t z = 0; z < box->slices; z++)
        for (uint64_t y = 0; y < box->rows && wrong_bytes(found) < PLENTY; y++) {
            seen_row row = {cg_row_start(&box->to, y, z), box->width,
                            seen->found + cg_row_start(&box->from, y, z)};
            survey_row(c, seen, &row, found);
        }
    found->is_partial = wrong_bytes(found) >= PLENTY ||
                        box->width * box->rows * box->slices < cg_tight_bytes(seen->object);
}
