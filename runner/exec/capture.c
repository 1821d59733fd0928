#include "exec/capture.h"

#include "base/alloc.h"
#include "base/text.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CAPTURE_BYTES = 16 << 10
};

int capture_open(void)
{
    int fd = memfd_create("clgauge-output", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    /* If this fails, under a low `ulimit -f`, that limit bounds the file. */
    if (fd >= 0 && ftruncate(fd, CAPTURE_BYTES) == 0)
        fcntl(fd, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL);
    return fd;
}

char *capture_take(int fd)
{
    static const char cut[] = "\n[further output was dropped]\n";
    static char bytes[CAPTURE_BYTES + sizeof cut];
    off_t printed = lseek(fd, 0, SEEK_CUR);
    if (printed <= 0)
        return NULL;
    ssize_t count = pread(fd, bytes, printed < CAPTURE_BYTES ? (size_t)printed : CAPTURE_BYTES, 0);
    lseek(fd, 0, SEEK_SET);
    if (count <= 0)
        return NULL;
    size_t length = (size_t)count;
    if (length == CAPTURE_BYTES)
        length = (size_t)(stpcpy(bytes + length, cut) - bytes);
    return text_clean(bytes, length);
}
