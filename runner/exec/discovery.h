/* Finds plugin files, and has a worker say what each of them offers. No driver is loaded. */
#ifndef EXEC_DISCOVERY_H
#define EXEC_DISCOVERY_H

#include "base/string_list.h"
#include "model/catalog.h"

/* Searches `paths` in order, then the stock folder. Of two plugins with one name, the first found
 * is taken. `timeout` is that of a case, and shortens the wait for a plugin that hangs.
 * Fails only if one of `paths` cannot be read, or has no plugin file. */
bool discover_plugins(const string_list *paths, double timeout, catalog *found, char **error);

/* Names each refused plugin, with the cause, on stderr. */
void complain_of_refused(const catalog *found);

#endif
