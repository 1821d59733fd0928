/* Cases on their way to a worker. */
#ifndef EXEC_TASK_H
#define EXEC_TASK_H

#include "host/host.h"

/* How cases are to be run. */
typedef struct terms {
    case_settings settings;
    double timeout;
    unsigned workers; /* how many may be alive while one of them runs such a case */
    bool takes_turns; /* quick cases go to one worker, and the others stand by */
    void *owner;      /* for whoever made the task */
} terms;

typedef struct task {
    struct task *next;
    const test_info *test;
    const terms *how;
    bool is_second_try; /* the first ran out of memory */
    size_t length;
    char id[];
} task;

/* First in, first out. Zeroed, it is empty. */
typedef struct task_queue {
    task *first, *last;
    size_t count;
} task_queue;

/* Release it with free(). */
task *task_new(const test_info *test, const char *id, const terms *how);

/* Seconds for its case. A benchmark gets those that it was told to sample for on top. */
double task_time_limit(const task *running);

/* Whether the case was skipped, but might run with a larger share of the memory. */
bool needs_more_memory(const result *outcome);
/* Whether the driver or the system refused memory that the budget allows. */
bool ran_out_of_memory(const result *outcome);
/* Adds to the result of a second try that the first ran out of memory. */
void note_second_try(result *outcome);

void queue_push(task_queue *queue, task *added);
/* NULL if it is empty. */
task *queue_pop(task_queue *queue);
/* Moves the first `count` tasks of `from`, in order, to the front of `queue`. */
void queue_take_back(task_queue *queue, task_queue *from, size_t count);
void queue_clear(task_queue *queue);

#endif
