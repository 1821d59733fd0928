#include "contents.h"

#include "pattern.h"

#include <string.h>

run cg_contents_run(contents held, uint64_t position, uint64_t most)
{
    run found = {.length = most};
    for (const patch *over = held.top; over;) {
        stretch there = span_locate(&over->box, position);
        found.length = MIN(found.length, there.length);
        if (!there.inside) {
            over = over->below;
            continue;
        }
        position = there.from;
        if (!found.owner) {
            found.owner = over;
            found.owner_from = position;
        }
        found.fill = over->copy ? over->copy->fill : NULL;
        held = over->source;
        over = held.top;
    }
    found.length = MIN(found.length, PATTERN_PERIOD - position % PATTERN_PERIOD);
    found.pattern = (contents){held.key, held.special, NULL};
    found.position = position;
    return found;
}

/* The first repeat, or what there is of it. Returns its length. */
static size_t write_first_repeat(const run *part, unsigned char *out)
{
    const cg_fill *fill = part->fill;
    size_t phase = part->position % fill->size, length = MIN(part->length, fill->size);
    size_t head = MIN(length, fill->size - phase);
    memcpy(out, (const char *)fill->bytes + phase, head);
    memcpy(out + head, fill->bytes, length - head);
    return length;
}

static void write_run(const run *part, unsigned char *out)
{
    if (part->fill) {
        for (size_t done = write_first_repeat(part, out); done < part->length; done *= 2)
            memcpy(out + done, out, MIN(done, part->length - done));
    } else if (part->pattern.special) {
        cg_pattern_write_special(part->pattern.key, part->position, out, part->length);
    } else {
        cg_pattern_write(part->pattern.key, part->position, out, part->length);
    }
}

static bool run_matches(run part, const unsigned char *found)
{
    if (!part.fill && !part.pattern.special)
        return cg_pattern_matches(part.pattern.key, part.position, found, part.length);
    /* After its first repeat, a fill need only equal itself. */
    uint64_t left = part.fill ? MIN(part.length, part.fill->size) : part.length;
    if (memcmp(found, found + left, part.length - left) != 0)
        return false;
    unsigned char expected[1024];
    for (; left; left -= part.length, part.position += part.length, found += part.length) {
        part.length = MIN(left, sizeof expected);
        write_run(&part, expected);
        if (memcmp(found, expected, part.length) != 0)
            return false;
    }
    return true;
}

void cg_contents_write(contents held, uint64_t position, unsigned char *out, size_t bytes)
{
    for (size_t done = 0; done < bytes;) {
        run part = cg_contents_run(held, position + done, bytes - done);
        write_run(&part, out + done);
        done += part.length;
    }
}

bool cg_contents_match(contents held, uint64_t position, const unsigned char *found, size_t bytes)
{
    for (size_t done = 0; done < bytes;) {
        run part = cg_contents_run(held, position + done, bytes - done);
        if (!run_matches(part, found + done))
            return false;
        done += part.length;
    }
    return true;
}

void cg_contents_write_box(contents held, const span *box, unsigned char *memory)
{
    for (uint64_t z = 0; z < box->slices; z++)
        for (uint64_t y = 0; y < box->rows; y++)
            cg_contents_write(held, cg_row_start(&box->to, y, z),
                              memory + cg_row_start(&box->from, y, z), box->width);
}

bool cg_contents_match_box(contents held, const span *box, const unsigned char *memory)
{
    for (uint64_t z = 0; z < box->slices; z++)
        for (uint64_t y = 0; y < box->rows; y++)
            if (!cg_contents_match(held, cg_row_start(&box->to, y, z),
                                   memory + cg_row_start(&box->from, y, z), box->width))
                return false;
    return true;
}
