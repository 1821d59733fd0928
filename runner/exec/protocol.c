#include "exec/protocol.h"

#include "base/alloc.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 << 10,
    MAX_INBOX_BYTES = 64 << 20
};

typedef struct frame_head {
    uint32_t kind, length;
} frame_head;

typedef struct result_head {
    uint32_t status, is_last;
    double seconds;
    uint64_t commands, checked_bytes;
} result_head;

size_t frame_write(int fd, frame_kind kind, const void *head, size_t head_length, const void *tail,
                   size_t tail_length)
{
    frame_head framing = {kind, (uint32_t)(head_length + tail_length)};
    struct iovec parts[] = {
        {&framing, sizeof framing}, {(void *)head, head_length}, {(void *)tail, tail_length}};
    size_t size = sizeof framing + framing.length;
    for (size_t left = size; left;) {
        ssize_t written = writev(fd, parts, (int)COUNT_OF(parts));
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return 0;
        size_t done = (size_t)written;
        left -= done;
        for (struct iovec *part = parts; part < parts + COUNT_OF(parts); part++) {
            size_t step = done < part->iov_len ? done : part->iov_len;
            if (step)
                *part = (struct iovec){(char *)part->iov_base + step, part->iov_len - step};
            done -= step;
        }
    }
    return size;
}

size_t frame_write_result(int fd, const result *outcome, bool is_last)
{
    result_head head = {outcome->status, is_last, outcome->seconds, outcome->commands,
                        outcome->checked_bytes};
    json_t *details = result_details_to_json(outcome);
    char *text = details ? must(json_dumps(details, JSON_COMPACT)) : NULL;
    size_t size = frame_write(fd, FRAME_RESULT, &head, sizeof head, text, text ? strlen(text) : 0);
    free(text);
    json_decref(details);
    return size;
}

bool frame_read_head(const frame *whole, void *head, size_t length)
{
    if (whole->length < length)
        return false;
    memcpy(head, whole->body, length);
    return true;
}

bool frame_read_result(const frame *reply, result *outcome, bool *is_last)
{
    result_head head;
    *outcome = (result){0};
    if (!frame_read_head(reply, &head, sizeof head) || head.status >= STATUS_COUNT)
        return false;
    if (reply->length > sizeof head) {
        json_t *details =
            json_loadb(reply->body + sizeof head, reply->length - sizeof head, 0, NULL);
        char *error = NULL;
        bool sound = details && result_details_from_json(details, outcome, &error);
        json_decref(details);
        free(error);
        if (!sound) {
            result_clear(outcome);
            return false;
        }
    }
    outcome->status = (status)head.status;
    outcome->seconds = head.seconds;
    outcome->commands = head.commands;
    outcome->checked_bytes = head.checked_bytes;
    *is_last = head.is_last;
    return true;
}

bool inbox_fill(inbox *box, int fd)
{
    if (box->start) {
        box->end -= box->start;
        memmove(box->bytes, box->bytes + box->start, box->end);
        box->start = 0;
    }
    if (box->capacity - box->end < READ_BYTES) {
        if (box->capacity >= MAX_INBOX_BYTES)
            return false;
        box->capacity = 2 * (box->capacity ? box->capacity : READ_BYTES);
        box->bytes = must(realloc(box->bytes, box->capacity));
    }
    ssize_t count = TEMP_FAILURE_RETRY(read(fd, box->bytes + box->end, box->capacity - box->end));
    if (count <= 0)
        return false;
    box->end += (size_t)count;
    return true;
}

bool inbox_take(inbox *box, frame *next)
{
    frame_head head;
    if (box->end - box->start < sizeof head)
        return false;
    memcpy(&head, box->bytes + box->start, sizeof head);
    if (box->end - box->start - sizeof head < head.length)
        return false;
    *next = (frame){(frame_kind)head.kind, box->bytes + box->start + sizeof head, head.length};
    box->start += sizeof head + head.length;
    return true;
}

void inbox_clear(inbox *box)
{
    free(box->bytes);
    *box = (inbox){0};
}
