/* A worker's stdout and stderr: a file in memory that cannot grow, so a flood costs nothing. The
 * worker and the supervisor share its offset, which tells how much has been printed. */
#ifndef EXEC_CAPTURE_H
#define EXEC_CAPTURE_H

/* A file descriptor, or -1. */
int capture_open(void);
/* What was printed since the last call, cleaned, or NULL if nothing was. */
char *capture_take(int fd);

#endif
