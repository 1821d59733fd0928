/* What the supervisor and a worker say to each other. Both are the same executable, so structs
 * travel as they are.
 *
 * Requests go down a socket. Replies come up a pipe that the supervisor does not watch, since to
 * wake for each case would take a core from the workers: when a reply cannot wait for the next
 * tick, the worker rings by sending a byte back up the socket. */
#ifndef EXEC_PROTOCOL_H
#define EXEC_PROTOCOL_H

#include "host/host.h"

typedef enum frame_kind {
    /* Requests. The first three get a FRAME_ANSWER. */
    FRAME_DESCRIBE, /* a plugin's path */
    FRAME_LIST,
    FRAME_OPEN, /* open_request */
    FRAME_WARM, /* loads the drivers, and gets no reply */
    FRAME_RUN,  /* run_request, the plugin's path, then the ids; each string ends with a NUL */
    /* Replies. */
    FRAME_ANSWER,   /* JSON: what was asked for, or a string that says why not */
    FRAME_RESULT,   /* result_head, then the details as JSON if there are any */
    FRAME_TRACE,    /* a narrow id; empty to withdraw it */
    FRAME_GIVE_BACK /* uint32_t: this many of the next cases will not be run */
} frame_kind;

/* A view into an inbox, valid until that is next filled. */
typedef struct frame {
    frame_kind kind;
    const char *body;
    size_t length;
} frame;

typedef struct open_request {
    uint32_t platform_index, device_index;
    uint32_t probe; /* not 0: first show that the device still works */
} open_request;

typedef struct run_request {
    case_settings settings;
    double slice; /* after this many seconds, give back the rest of the batch */
    uint32_t count;
} run_request;

/* Writes one frame whose body is `head` followed by `tail`. Returns its size, or 0 on failure. */
size_t frame_write(int fd, frame_kind kind, const void *head, size_t head_length, const void *tail,
                   size_t tail_length);
/* `is_last` says that the worker exits after this result. */
size_t frame_write_result(int fd, const result *outcome, bool is_last);
bool frame_read_result(const frame *reply, result *outcome, bool *is_last);
/* Copies a struct from the start of the body. */
bool frame_read_head(const frame *whole, void *head, size_t length);

typedef struct inbox {
    char *bytes;
    size_t start, end, capacity;
} inbox;

/* Reads once. False at the end of the stream, or if a non-blocking one has nothing. */
bool inbox_fill(inbox *box, int fd);
/* False if no whole frame is there. */
bool inbox_take(inbox *box, frame *next);
void inbox_clear(inbox *box);

#endif
