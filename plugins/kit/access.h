/* How the kit itself writes objects and reads them back. */
#ifndef KIT_ACCESS_H
#define KIT_ACCESS_H

#include "state.h"

/* Up to this, an object is moved whole and nothing waits for it. */
enum {
    SMALL_OBJECT = 1 << 20
};

/* A box of an object that is small enough for one command. Start with all zeros. */
typedef struct piece {
    size_t origin[3], region[3];
} piece;

/* access.c */
/* Whether the object's host access flag forbids the host to write it, or to read it. */
bool cg_bars_host(const cg_object *object, bool writes);
bool cg_next_piece(const cg_object *object, size_t most_bytes, piece *part);
span cg_piece_span(const cg_object *object, const piece *part);
/* Enqueues a copy between a piece and the start of `other`: plain host memory, or a buffer. */
const char *cg_move_piece(cg_case *c, cg_object *object, const piece *part, cg_object *other,
                          bool into_object);
/* An object with no model, to be the other end of such a copy. */
cg_object cg_plain_object(cg_type type, size_t bytes);
/* For a piece no larger than a small object. */
void cg_read_piece_later(cg_case *c, cg_object *object, const piece *part);
/* The same, but it waits, and leaves the bytes in `out` unjudged. */
void cg_read_piece_now(cg_case *c, cg_object *object, const piece *part, unsigned char *out);
/* Before a large block is first written: small pages take longer to fault in than to write. */
void cg_ask_for_huge_pages(unsigned char *block, size_t bytes);
/* Makes the object hold what its model says. */
void cg_write_object(cg_case *c, cg_object *object);
/* Compares the object with its model, now or at the next cg_check. */
void cg_read_object(cg_case *c, cg_object *object);

/* mapping.c */
void cg_through_map(cg_case *c, cg_object *object, bool writes);

/* check.c */
patch *cg_add_patch(cg_case *c, cg_object *object, span box);
/* Expects new pattern in a box, and makes the box part of no command's region. */
patch *cg_add_pattern(cg_case *c, cg_object *object, const size_t origin[3],
                      const size_t region[3]);
sighting cg_sighting(cg_case *c, const cg_object *object, span box, const unsigned char *found,
                     const char *read_by);
void cg_judge(cg_case *c, const sighting *seen);
void cg_judge_later(cg_case *c, const sighting *seen);
/* Waits for the queue, and judges all that was left for later. */
void cg_judge_all(cg_case *c);
/* Reads every object in a store, so that its latest patches may be overwritten. */
void cg_read_back(cg_case *c, store *block);
/* Checks host memory and its guards without waiting for the queue. */
void cg_check_host_now(cg_case *c, cg_object *object);
/* Fails the case if an object of this shape does not read back as it was written. */
void cg_check_twin(cg_case *c, const cg_object *object);

/* copy.c */
bool cg_copy_fits(const cg_copy *copy);
bool cg_overlaps_itself(const cg_copy *copy);
/* Whether it would overwrite a result that has not been read back. */
bool cg_overwrites(const cg_copy *copy);
/* Whether its destination starts with what it would put there, so that doing nothing might pass. */
bool cg_changes_nothing(const cg_copy *copy);
/* cg_run, which also returns the code of the call. */
cl_int cg_attempt(cg_case *c, const cg_copy *copy);
/* False if the case has stopped. A transfer that leaves its objects stops it. */
bool cg_may_run(cg_case *c, const cg_copy *copy);

#endif
