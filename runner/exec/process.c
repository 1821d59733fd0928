#include "exec/process.h"

#include "base/alloc.h"
#include "base/exit_status.h"
#include "base/text.h"
#include "exec/capture.h"
#include "exec/watch.h"
#include "exec/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A sanitizer reports leaks only from a process that ends in order. */
#if defined __SANITIZE_ADDRESS__
#define ENDS_IN_ORDER true
#elif defined __has_feature
#define ENDS_IN_ORDER __has_feature(address_sanitizer)
#else
#define ENDS_IN_ORDER false
#endif

#define HASTY_WAIT_SECONDS 0.01
#define ORDERLY_WAIT_SECONDS 60
#define REPLY_PIPE_BYTES (256 << 10)

static char *trouble;

const char *process_trouble(void)
{
    return trouble;
}

/* The copy survives exec, and cannot be one of the standard streams. */
static int inheritable(int fd)
{
    int copy = fcntl(fd, F_DUPFD, STDERR_FILENO + 1);
    if (copy < 0) {
        perror("clgauge: cannot start a worker");
        _exit(EXIT_COULD_NOT_RUN);
    }
    return copy;
}

__attribute__((noreturn)) static void become_worker(pid_t supervisor, int socket_fd, int reply_fd,
                                                    int capture_fd, const string_list *environment)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor)
        _exit(EXIT_COULD_NOT_RUN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGPIPE, SIG_DFL);

    char *arguments[] = {"clgauge", WORKER_COMMAND, xasprintf("%d", inheritable(socket_fd)),
                         xasprintf("%d", inheritable(reply_fd)), NULL};
    int output_fd = inheritable(capture_fd);
    dup2(inheritable(open("/dev/null", O_RDONLY | O_CLOEXEC)), STDIN_FILENO);
    dup2(output_fd, STDOUT_FILENO);
    dup2(output_fd, STDERR_FILENO);
    for (size_t i = 0; environment && i < environment->count; i++)
        putenv(environment->items[i]); /* glibc unsets a bare name */
    execv("/proc/self/exe", arguments);
    perror("/proc/self/exe");
    _exit(EXIT_COULD_NOT_RUN);
}

static void release(process *worker)
{
    close(worker->socket_fd);
    close(worker->reply_fd);
    close(worker->capture_fd);
    inbox_clear(&worker->replies);
    free(worker);
}

process *process_start(const string_list *environment, double patience, char **error)
{
    signal(SIGCHLD, SIG_DFL); /* if inherited as ignored, exit statuses would be lost */
    signal(SIGXFSZ, SIG_IGN);
    int sockets[2] = {-1, -1}, pipes[2] = {-1, -1}, capture_fd = capture_open();
    pid_t supervisor = getpid(), pid = -1;
    if (capture_fd >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
        pipe2(pipes, O_CLOEXEC) == 0)
        pid = fork();
    if (pid == 0)
        become_worker(supervisor, sockets[1], pipes[1], capture_fd, environment);
    if (pid < 0)
        set_error(error, "could not be started: %s", strerror(errno));
    close(sockets[1]);
    close(pipes[1]);

    process *worker = xcalloc(1, sizeof *worker);
    *worker = (process){.pid = pid,
                        .socket_fd = sockets[0],
                        .reply_fd = pipes[0],
                        .capture_fd = capture_fd,
                        .patience = patience};
    if (pid < 0) {
        release(worker);
        return NULL;
    }
    setpgid(pid, pid); /* in both processes, as either may run first */
    fcntl(worker->socket_fd, F_SETFL, O_NONBLOCK);
    fcntl(worker->reply_fd, F_SETFL, O_NONBLOCK);
    fcntl(worker->reply_fd, F_SETPIPE_SZ, REPLY_PIPE_BYTES);
    return worker;
}

static void kill_group(const process *worker)
{
    if (worker->is_reaped) /* its pid may be another's by now */
        return;
    kill(-worker->pid, SIGKILL);
    kill(worker->pid, SIGKILL);
}

void process_send(process *worker, frame_kind kind, const void *head, size_t head_length,
                  const void *tail, size_t tail_length)
{
    /* Only here, so that `clgauge list | head` still ends quietly. */
    sighandler_t previous = signal(SIGPIPE, SIG_IGN);
    if (!frame_write(worker->socket_fd, kind, head, head_length, tail, tail_length))
        kill_group(worker);
    signal(SIGPIPE, previous);
}

bool process_receive(process *worker, frame *reply)
{
    while (!inbox_take(&worker->replies, reply))
        if (!inbox_fill(&worker->replies, worker->reply_fd))
            return false;
    return true;
}

/* Leaves it a zombie, so that the id of its group stays ours. */
static bool is_dead(const process *worker)
{
    siginfo_t ending = {0};
    return worker->is_reaped ||
           waitid(P_PID, (id_t)worker->pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

bool process_has_ended(process *worker)
{
    char rings[4096];
    ssize_t count = read(worker->socket_fd, rings, sizeof rings);
    if (count >= 0 || errno != EAGAIN)
        return count <= 0;
    return is_dead(worker); /* a child of its own may be keeping the socket open */
}

static bool await_death(const process *worker, double seconds)
{
    double end = watch_clock() + seconds;
    while (!is_dead(worker)) {
        if (watch_clock() > end)
            return false;
        usleep(250);
    }
    return true;
}

/* Returns its wait status. */
static int kill_and_reap(process *worker)
{
    int ending = SIGKILL;
    kill_group(worker);
    if (worker->is_reaped)
        return ending;
    if (await_death(worker, trouble ? HASTY_WAIT_SECONDS : worker->patience))
        waitpid(worker->pid, &ending, 0);
    else if (!trouble)
        set_error(&trouble,
                  "worker %d cannot be killed: it is stuck in the kernel, so the device probably "
                  "needs a reset",
                  (int)worker->pid);
    worker->is_reaped = true;
    return ending;
}

char *process_kill(process *worker)
{
    int ending = kill_and_reap(worker);
    return WIFSIGNALED(ending) ? signal_name(WTERMSIG(ending))
                               : xasprintf("exit status %d", WEXITSTATUS(ending));
}

void process_quote_output(process *worker, char **error)
{
    char *output = capture_take(worker->capture_fd);
    if (output) {
        for (size_t length = strlen(output); length && output[length - 1] == '\n';)
            output[--length] = '\0';
        set_error(error, "%s; it printed:\n%s", *error, output);
    }
    free(output);
}

void process_explain_loss(process *worker, double hung_seconds, char **error)
{
    char *ending = process_kill(worker);
    if (hung_seconds > 0)
        set_error(error, "hung (no answer in %g s)", hung_seconds);
    else
        set_error(error, "crashed (%s)", ending);
    free(ending);
    process_quote_output(worker, error);
}

json_t *answer_value(const frame *reply, char **error)
{
    json_t *value = reply->kind == FRAME_ANSWER
                        ? json_loadb(reply->body, reply->length, JSON_DECODE_ANY, NULL)
                        : NULL;
    if (json_is_object(value))
        return value;
    set_error(error, "%s", json_is_string(value) ? json_string_value(value) : "a garbled answer");
    json_decref(value);
    return NULL;
}

json_t *process_ask(process *worker, frame_kind kind, const void *body, size_t length,
                    double seconds, char **error)
{
    process_send(worker, kind, body, length, NULL, 0);
    for (double end = watch_clock() + seconds;;) {
        struct pollfd replies = {.fd = worker->reply_fd, .events = POLLIN};
        poll(&replies, 1, TICK_MILLISECONDS);
        bool has_ended = process_has_ended(worker);
        frame reply;
        if (process_receive(worker, &reply))
            return answer_value(&reply, error);
        if (has_ended || watch_clock() > end) {
            process_explain_loss(worker, has_ended ? 0 : seconds, error);
            return NULL;
        }
    }
}

static void end_in_order(process *worker)
{
    free(capture_take(worker->capture_fd));
    shutdown(worker->socket_fd, SHUT_WR);
    await_death(worker, ORDERLY_WAIT_SECONDS);
    if (kill_and_reap(worker) != 0) {
        set_error(&trouble, "a worker failed as it ended");
        process_quote_output(worker, &trouble);
    }
}

void process_dismiss(process *worker)
{
    if (ENDS_IN_ORDER && !worker->is_reaped)
        end_in_order(worker);
    kill_group(worker);
}

void process_free(process *worker, bool in_haste)
{
    if (!worker)
        return;
    kill_group(worker);
    if (!in_haste || await_death(worker, HASTY_WAIT_SECONDS))
        kill_and_reap(worker);
    release(worker);
}
