#include "exec/worker.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/exit_status.h"
#include "base/text.h"
#include "exec/capture.h"
#include "exec/probe.h"
#include "exec/protocol.h"
#include "host/missing.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Half of the smallest pipe: the supervisor is woken before a write could block. */
#define RING_BYTES (32 << 10)

/* Global, because a trace_fn has no argument to carry it. */
static struct {
    int socket_fd, reply_fd, capture_fd;
    size_t unrung_bytes;
    session *open;
} self;

static void ring(void)
{
    send(self.socket_fd, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    self.unrung_bytes = 0;
}

static void count_sent(size_t bytes)
{
    if (!bytes)
        _exit(EXIT_COULD_NOT_RUN);
    self.unrung_bytes += bytes;
    if (self.unrung_bytes >= RING_BYTES)
        ring();
}

static void reply(frame_kind kind, const void *body, size_t length)
{
    count_sent(frame_write(self.reply_fd, kind, body, length, NULL, 0));
}

/* Takes both arguments. */
static void answer(json_t *value, char *error)
{
    if (value)
        free(capture_take(self.capture_fd)); /* a banner belongs to no case */
    else
        value = text_to_json(error);
    char *text = must(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
    reply(FRAME_ANSWER, text, strlen(text));
    free(text);
    free(error);
    json_decref(value);
}

static void describe_plugin(const char *path)
{
    char *error = NULL;
    const plugin_info *plugin = host_load_plugin(path, &error);
    answer(plugin ? plugin_info_to_json(plugin) : NULL, error);
}

static void list_devices(void)
{
    json_t *missing = host_find_missing();
    device_list list = host_list_devices();
    json_t *devices = must(json_array()), *empty = must(json_array());
    for (size_t i = 0; i < list.device_count; i++)
        json_array_append_new(devices, device_info_to_json(&list.devices[i]));
    for (size_t i = 0; i < list.empty_platform_count; i++)
        json_array_append_new(empty, text_to_json(list.empty_platforms[i]));
    device_list_clear(&list);
    answer(must(json_pack("{so so so}", "devices", devices, "empty_platforms", empty, "missing",
                          missing)),
           NULL);
}

static void warm_up(void)
{
    device_list list = host_list_devices();
    device_list_clear(&list);
}

static void open_device(const open_request *request)
{
    char *error = NULL;
    if (!request->probe || probe_device(request->platform_index, request->device_index, &error))
        self.open = session_open(request->platform_index, request->device_index, &error);
    answer(self.open ? device_info_to_json(session_device(self.open)) : NULL, error);
}

static void send_trace(const char *narrow_id)
{
    reply(FRAME_TRACE, narrow_id, narrow_id ? strlen(narrow_id) : 0);
}

/* A worker loads only the plugins that it is given cases of. */
static bool require_plugin(const char *path, char **error)
{
    const catalog *loaded = host_plugins();
    for (size_t i = 0; i < loaded->plugin_count; i++)
        if (strcmp(loaded->plugins[i]->path, path) == 0)
            return true;
    return host_load_plugin(path, error);
}

static void run_case(const char *id, const case_settings *settings, const char *load_error)
{
    result outcome = {.status = STATUS_ERROR};
    bool goes_on = true;
    if (load_error) {
        outcome.cause = xstrdup("the plugin no longer loads");
        outcome.message = xasprintf("%s: %s", outcome.cause, load_error);
    } else {
        goes_on = session_run(self.open, id, settings, send_trace, &outcome);
    }
    outcome.output = capture_take(self.capture_fd);
    count_sent(frame_write_result(self.reply_fd, &outcome, !goes_on));
    if (status_is_failure(outcome.status) || !goes_on)
        ring();
    if (!goes_on)
        _exit(EXIT_AS_EXPECTED);
    result_clear(&outcome);
}

static void run_batch(const run_request *request, const char *strings)
{
    char *load_error = NULL;
    require_plugin(strings, &load_error);
    double end = clock_seconds() + request->slice;
    for (uint32_t left = request->count; left; left--) {
        if (left < request->count && clock_seconds() > end) {
            reply(FRAME_GIVE_BACK, &left, sizeof left);
            break;
        }
        strings += strlen(strings) + 1;
        run_case(strings, &request->settings, load_error);
    }
    free(load_error);
}

static void serve(const frame *request)
{
    open_request opening;
    run_request batch;
    if (request->kind == FRAME_DESCRIBE)
        describe_plugin(request->body);
    else if (request->kind == FRAME_LIST)
        list_devices();
    else if (request->kind == FRAME_WARM)
        warm_up();
    else if (request->kind == FRAME_OPEN && frame_read_head(request, &opening, sizeof opening))
        open_device(&opening);
    else if (request->kind == FRAME_RUN && frame_read_head(request, &batch, sizeof batch))
        run_batch(&batch, request->body + sizeof batch);
    ring();
}

void worker_serve(int socket_fd, int reply_fd)
{
    self.socket_fd = socket_fd;
    self.reply_fd = reply_fd;
    /* A copy, as a plugin may close or redirect its stdout. */
    self.capture_fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    fcntl(socket_fd, F_SETFD, FD_CLOEXEC);
    fcntl(reply_fd, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_NAME, "clgauge");    /* not "exe" */
    setvbuf(stdout, NULL, _IONBF, 0); /* a crash must not lose what was printed */
    signal(SIGSEGV, SIG_DFL);         /* a sanitizer would turn it into an exit status */

    inbox requests = {0};
    while (inbox_fill(&requests, socket_fd))
        for (frame request; inbox_take(&requests, &request);)
            serve(&request);
    inbox_clear(&requests);
    if (self.open)
        session_close(self.open);
    clearerr(stdout); /* a case that printed more than is kept is no fault of the worker */
}
