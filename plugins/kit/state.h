/* What the kit keeps during a case. */
#ifndef KIT_STATE_H
#define KIT_STATE_H

#include "contents.h"

#include <clgauge/calls.h>

/* One block of memory. A buffer, its sub-buffers and the images made from them share it. */
typedef struct store {
    contents held;
    const patch *checked;   /* this patch and those below have been read back */
    const cg_object *image; /* the image in it, if any */
    uint64_t bytes;
} store;

/* The private part of an object. */
typedef struct cg_model {
    store *store;
    cg_object *next;   /* in the case, oldest first */
    cg_object *levels; /* from level 1 on */
    /* The memory that holds host memory and its guard bytes. */
    unsigned char *block;
    cl_int (*transfer)(cg_case *c, void *to, const void *from, size_t bytes, bool inwards);
    cl_mem relays[2];             /* for CG_VIA_BUFFER: one to read through, one to write through */
    bool plain_buffer;            /* a kernel may use it as it is */
    uint64_t made_at, checked_at; /* in commands of the case, counted from 1 */
} cg_model;

/* Bytes that came, or will have come, from an object, and what they should be. */
typedef struct sighting {
    struct sighting *next;
    const cg_object *object;
    span box; /* `to` in the model, `from` in `found` */
    const unsigned char *found;
    contents expected;
    const patch *checked;
    step latest; /* no command, if there has been none since the object was made */
    const char *read_by;
    const cg_command *shown_by; /* set if it is the reading that is under test */
} sighting;

typedef struct watched_event {
    struct watched_event *next;
    cl_event event;
    step made_by;
    bool has_times;
} watched_event;

typedef struct kit_case {
    uint64_t random;
    step current;
    uint64_t commands, commands_checked;
    uint64_t differences; /* sightings that differed from the model, with leeway or without */
    uint64_t reserved;
    cg_object *objects, **objects_end;
    sighting *sightings, **sightings_end;
    watched_event *events;
    cg_copy last_drawn; /* by a scene */
    uint64_t transfers_drawn;
    cl_event gate;
    const char *arguments;       /* of the illegal call being judged, if the kit made it */
    unsigned char *staging[2];   /* for large objects: one to read into, one to write from */
    uint64_t own_staging_bytes;  /* what small objects have taken */
    bool shares_staging;         /* they have taken enough, and go the way of large ones */
    bool is_reading_back;        /* any object may be read now */
    unsigned char *source_bytes; /* for source.c */
    struct kit_device *device;
    char *spare; /* of the latest block of bookkeeping memory */
    size_t spare_bytes;
} kit_case;

kit_case *cg_kit_start(cg_case *c);
static inline kit_case *cg_kit(cg_case *c)
{
    return c->kit ? c->kit : cg_kit_start(c);
}

static inline const char *cg_title(const cg_object *object)
{
    return object->shape.allocator ? object->shape.allocator->title
                                   : cg_type_title(object->shape.type);
}

static inline bool cg_takes_host_pointer(cg_backing backing)
{
    return backing == CG_COPY_HOST_PTR || backing == CG_USE_HOST_PTR ||
           backing == CG_ALLOC_AND_COPY;
}

/* Whether a code turns the call's arguments down, and tells of no shortage or lost queue. */
static inline bool cg_is_refusal(cl_int code)
{
    return code != CL_SUCCESS && cg_judge_code(code, "", "", 0, 0).status == CG_FAIL;
}

/* Reports a finding about the current step, or about `blamed`. */
void cg_report(cg_case *c, const cg_finding *finding, const step *blamed);
bool cg_reserve(cg_case *c, uint64_t device_bytes, uint64_t host_bytes);
/* Checks and forgets the events from cg_event. Their commands have ended. */
void cg_check_events(cg_case *c);

#endif
