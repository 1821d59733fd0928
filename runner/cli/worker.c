#include "exec/worker.h"
#include "base/text.h"
#include "cli/options.h"

#include <stdlib.h>
#include <sys/stat.h>

static exit_status work(const arguments *given)
{
    int socket_fd = (int)strtol(given->operands.items[0], NULL, 10);
    int reply_fd = (int)strtol(given->operands.items[1], NULL, 10);
    struct stat about;
    if (fstat(socket_fd, &about) != 0 || !S_ISSOCK(about.st_mode)) {
        text_complain("only clgauge itself starts workers");
        return EXIT_WRONG_CALL;
    }
    worker_serve(socket_fd, reply_fd);
    return EXIT_AS_EXPECTED;
}

const command command_worker = {
    .name = WORKER_COMMAND,
    .operands = "SOCKET PIPE",
    .min_operands = 2,
    .max_operands = 2,
    .run = work,
};
