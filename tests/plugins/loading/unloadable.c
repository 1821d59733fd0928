/* A library that does not survive being loaded, as a plugin or as a driver. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void start(void)
{
    fputs("cannot find my firmware\n", stderr);
    while (getenv("HANG_WHILE_LOADING"))
        pause();
    abort();
}
