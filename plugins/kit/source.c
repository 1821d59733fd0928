#include "source.h"

#include "access.h"

static bool is_overwritten(const patch *copied, uint64_t position)
{
    contents now = copied->copy->src.object->model->store->held;
    return now.key != copied->source.key || cg_contents_run(now, position, 1).owner !=
                                                cg_contents_run(copied->source, position, 1).owner;
}

static unsigned char byte_in(cg_case *c, source_piece *last, cg_object *object, uint64_t position)
{
    kit_case *kit = cg_kit(c);
    if (!object->mem && !object->model->transfer)
        return object->host[position - object->offset];
    if (!kit->source_bytes)
        kit->source_bytes = cg_zeroed(c, SMALL_OBJECT);
    if (last->object != object || !span_locate(&last->box, position).inside) {
        piece part = {0};
        last->object = object;
        while (cg_next_piece(object, SMALL_OBJECT, &part)) {
            last->box = cg_piece_span(object, &part);
            if (span_locate(&last->box, position).inside)
                break;
        }
        cg_read_piece_now(c, object, &part, kit->source_bytes);
    }
    return kit->source_bytes[span_locate(&last->box, position).from];
}

bool cg_differs_from_source(cg_case *c, source_piece *last, const run *part, unsigned char found)
{
    /* At other times the source may be mapped, or the queue held back. */
    if (!cg_kit(c)->is_reading_back || is_overwritten(part->owner, part->owner_from))
        return false;
    return byte_in(c, last, part->owner->copy->src.object, part->owner_from) != found;
}
