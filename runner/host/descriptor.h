/* A plugin's descriptor, checked and turned into plain data. */
#ifndef HOST_DESCRIPTOR_H
#define HOST_DESCRIPTOR_H

#include "host/loader.h"

/* Copies an ABI struct of any minor version: fields that the giver lacks become zero. */
void abi_copy(void *ours, size_t our_size, const void *theirs);

/* Fills in `info` and gives one loaded_test per test. The caller frees both, even on failure. */
bool descriptor_read(const cg_plugin *descriptor, plugin_info *info, loaded_test **tests,
                     char **error);
bool descriptor_check_plugin_name(const char *name, char **error);

#endif
