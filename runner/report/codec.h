/* One record as one line of JSON, and back. Most lines are cases with no details, so those have a
 * quick way in each direction that goes around Jansson. */
#ifndef REPORT_CODEC_H
#define REPORT_CODEC_H

#include "report/record.h"

/* How every results file starts. */
#define RUN_RECORD_START "{\"type\":\"run\""
/* Of a line. A case with all its texts at their limits takes a twentieth of it. */
#define LONGEST_RECORD_MIB 4
#define LONGEST_RECORD ((size_t)LONGEST_RECORD_MIB << 20)
/* The room that encode_plain_case needs. */
#define PLAIN_CASE_SIZE 4608

extern const char *const record_type_names[RECORD_SUMMARY + 1];
extern const char *const expected_names[EXPECTED_COUNT];
extern const char *const ending_names[ENDING_COUNT];

/* The line, without a newline; the caller frees it. */
char *encode_record(const record *next);
/* Writes the line, without a newline, and gives its length; 0 if the case is not a plain one. */
size_t encode_plain_case(const case_record *item, char line[PLAIN_CASE_SIZE]);

/* A record with what it points to. */
typedef struct decoded {
    record value;
    bool is_known; /* later releases may add types of record, which readers pass over */
    json_t *json;
    char **texts;
    size_t text_count;
    run_device *devices;
} decoded;

/* All text comes out clean. The record may point into `line`, which has a NUL at `length` and may
 * be changed. Clear `out` afterwards, whatever the answer. */
bool decode_record(char *line, size_t length, decoded *out, char **error);
void decoded_clear(decoded *out);

/* Stands for itself in a JSON string, and is clean text. */
static inline bool is_plain_character(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

#endif
