/* The worker's side of the protocol: the only process that loads plugins and drivers. */
#ifndef EXEC_WORKER_H
#define EXEC_WORKER_H

/* The hidden subcommand. Its operands are the two file descriptors. */
#define WORKER_COMMAND "worker"

/* Answers requests until the supervisor closes the socket. */
void worker_serve(int socket_fd, int reply_fd);

#endif
