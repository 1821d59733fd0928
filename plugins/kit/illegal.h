/* Illegal calls, each made by changing one argument of a legal one. */
#ifndef KIT_ILLEGAL_H
#define KIT_ILLEGAL_H

#include "commands.h"
#include "scene_parts.h"

typedef struct trial {
    cg_case *c;
    cg_copy copy; /* legal */
    size_t unit;  /* of offsets and sizes in a buffer */
    /* The next call. It is legal again after each cg_try. */
    cg_call call;
    call_numbers numbers;
    const char *what;
    unsigned count;
    bool moves_nothing; /* as in the scene */
} trial;

/* One end of the call that is a buffer or an image. */
typedef struct trial_end {
    const cg_end *end;
    cg_call_end *spelled;
    size_t *origin;
    bool has_origin; /* an image or a rectangle; otherwise it has an offset */
} trial_end;

typedef struct broken_rule {
    const char *name;
    const char *what; /* completes "the call accepted ..." */
    /* One of these is set. The second is called for each end that is a buffer or an image. */
    void (*try_call)(trial *t);
    void (*try_end)(trial *t, const trial_end *at);
    /* Changes the scene before it is staged. False if the rule does not apply. May be NULL. */
    bool (*prepare)(cg_scene *scene);
} broken_rule;

/* Each ends with a NULL name. */
extern const broken_rule cg_rules_on_bounds[], cg_rules_on_objects[];

/* Makes the call behind the gate, and wants one of the codes. */
void cg_try(trial *t, cg_codes right);
#define TRY(t, ...) cg_try((t), CG_CODES(__VA_ARGS__))

#endif
