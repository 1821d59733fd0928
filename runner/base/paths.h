/* Where clgauge's own files are: in the build tree, or installed and perhaps moved since.
 * Each function returns a new string. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

char *paths_plugin_folder(void);
/* Holds NAME.ini and NAME.expect. */
char *paths_suite_folder(void);
/* Holds the pkg-config file. */
char *paths_pkg_config_folder(void);
/* `path` as seen from the folder that holds `file`, or from the current folder if that is NULL.
 * A leading ~/ is the home folder. */
char *paths_beside(const char *file, const char *path);

#endif
