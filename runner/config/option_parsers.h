/* How each kind of option is read. */
#ifndef CONFIG_OPTION_PARSERS_H
#define CONFIG_OPTION_PARSERS_H

#include "config/option_table.h"

/* Named after what they read; the comment is the type of the field. */
option_parser parse_flag;     /* bool */
option_parser parse_number;   /* uint64_t */
option_parser parse_workers;  /* unsigned */
option_parser parse_time;     /* double, in seconds */
option_parser parse_share;    /* double, from 0 to 1 */
option_parser parse_memory;   /* memory_budget */
option_parser parse_shard;    /* shard */
option_parser parse_verify;   /* verify_mode */
option_parser parse_queue;    /* cl_command_queue_properties */
option_parser parse_text;     /* char * */
option_parser parse_output;   /* char * */
option_parser parse_icd;      /* char * */
option_parser parse_filter;   /* filter_list: adds to its last item */
option_parser parse_folder;   /* string_list */
option_parser parse_expect;   /* string_list */
option_parser parse_variable; /* string_list */
option_parser parse_later;    /* entry_list: kept as written, with its line */
option_parser parse_override; /* entry_list */

/* Splits KEY=VALUE and adds it to the list. */
const entry *add_assignment(entry_list *list, const entry *item, char **error);
/* The key without "param.", which marks a parameter that is named like an option. */
const char *param_key(const char *key);

#endif
