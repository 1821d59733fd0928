/* The supervisor's hold on one worker process. */
#ifndef EXEC_PROCESS_H
#define EXEC_PROCESS_H

#include "base/string_list.h"
#include "exec/protocol.h"

#include <sys/types.h>

typedef struct process {
    pid_t pid;
    int socket_fd; /* readable when the worker rings or ends */
    int reply_fd, capture_fd;
    inbox replies;
    double patience; /* seconds to wait for it to die once it is killed */
    bool is_reaped;
    bool is_confined; /* to one core */
} process;

/* `environment` may be NULL; its NAME=VALUE items are set, and its bare names unset. */
process *process_start(const string_list *environment, double patience, char **error);

/* Never blocks. A worker that cannot take the request is killed. */
void process_send(process *worker, frame_kind kind, const void *head, size_t head_length,
                  const void *tail, size_t tail_length);
/* Never blocks. False if no whole reply is there. */
bool process_receive(process *worker, frame *reply);
/* Also silences the doorbell. Ask before receiving, so that no last reply is missed. */
bool process_has_ended(process *worker);

/* The value in a FRAME_ANSWER, or NULL if that says why not. */
json_t *answer_value(const frame *reply, char **error);
/* Sends a request and waits for the answer. The error may say that the worker "crashed (SIGSEGV)"
 * or "hung"; it is then dead. */
json_t *process_ask(process *worker, frame_kind kind, const void *body, size_t length,
                    double seconds, char **error);

/* Kills its process group and waits. Returns how it ended, such as "SIGSEGV" or "exit status 1". */
char *process_kill(process *worker);
/* Kills it, and words how it ended, or that it hung for `hung_seconds` if that is not 0, with what
 * it printed. */
void process_explain_loss(process *worker, double hung_seconds, char **error);
/* Adds what the worker printed, if anything, to the message. */
void process_quote_output(process *worker, char **error);

/* Starts to end a worker that has nothing left to do, without waiting. */
void process_dismiss(process *worker);
/* Kills and frees; `worker` may be NULL. A driver may take long to let go of a process, and with
 * `in_haste` that is not waited for. */
void process_free(process *worker, bool in_haste);

/* NULL, or why nothing more should run: a worker could not be killed, or failed as it ended. */
const char *process_trouble(void);

#endif
