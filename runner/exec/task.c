#include "exec/task.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

task *task_new(const test_info *test, const char *id, const terms *how)
{
    size_t length = strlen(id);
    task *made = must(malloc(sizeof *made + length + 1));
    *made = (task){.test = test, .how = how, .length = length};
    memcpy(made->id, id, length + 1);
    return made;
}

double task_time_limit(const task *running)
{
    return running->how->timeout +
           (running->test->is_benchmark ? running->how->settings.time_cap : 0);
}

bool needs_more_memory(const result *outcome)
{
    return outcome->status == STATUS_SKIP && outcome->cause &&
           strcmp(outcome->cause, CAUSE_OVER_BUDGET) == 0;
}

bool ran_out_of_memory(const result *outcome)
{
    return outcome->status == STATUS_ERROR && outcome->cause &&
           strcmp(outcome->cause, CAUSE_OUT_OF_MEMORY) == 0;
}

void note_second_try(result *outcome)
{
    if (ran_out_of_memory(outcome)) {
        set_error(&outcome->message,
                  "%s, and again when the case ran alone, though it fits the memory budget and "
                  "the device's limits",
                  outcome->message);
    } else if (outcome->status == STATUS_PASS) {
        outcome->status = STATUS_WARN;
        set_error(&outcome->cause, "%s at first", CAUSE_OUT_OF_MEMORY);
        set_error(&outcome->message, "it ran out of memory, and passed when it ran again alone");
    }
}

void queue_push(task_queue *queue, task *added)
{
    added->next = NULL;
    if (queue->first)
        queue->last->next = added;
    else
        queue->first = added;
    queue->last = added;
    queue->count++;
}

task *queue_pop(task_queue *queue)
{
    task *first = queue->first;
    if (first) {
        queue->first = first->next;
        queue->count--;
    }
    return first;
}

void queue_take_back(task_queue *queue, task_queue *from, size_t count)
{
    task_queue front = {0};
    while (front.count < count && from->first)
        queue_push(&front, queue_pop(from));
    if (!front.first)
        return;
    front.last->next = queue->first;
    if (!queue->first)
        queue->last = front.last;
    queue->first = front.first;
    queue->count += front.count;
}

void queue_clear(task_queue *queue)
{
    while (queue->first)
        free(queue_pop(queue));
}
