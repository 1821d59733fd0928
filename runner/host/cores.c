#include "host/cores.h"

#include "base/clock.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

enum {
    TRIPS = 32, /* in one timing */
    TIMINGS = 8,
    STROKES = 2 * TRIPS * TIMINGS,
    CACHE_LINE = 128
};
/* Two cores that are not both free by then would give no measure of their distance. */
static const double PATIENCE = 2e-3;

typedef struct rally {
    alignas(CACHE_LINE) atomic_int strokes;
    alignas(CACHE_LINE) double deadline;
    double shortest;
} rally;

static bool strike(rally *game, int stroke)
{
    for (unsigned spins = 1; atomic_load(&game->strokes) != stroke; spins++)
        if (spins % 4096 == 0 && clock_seconds() > game->deadline)
            return false;
    atomic_store(&game->strokes, stroke + 1);
    return true;
}

static void *serve(void *data)
{
    rally *game = data;
    for (int stroke = 0; stroke < STROKES;) {
        double start = clock_seconds();
        for (int trip = 0; trip < TRIPS; trip++, stroke += 2)
            if (!strike(game, stroke))
                return NULL;
        game->shortest = fmin(game->shortest, (clock_seconds() - start) / TRIPS);
    }
    return NULL;
}

static void *answer(void *data)
{
    for (int stroke = 1; stroke < STROKES && strike(data, stroke);)
        stroke += 2;
    return NULL;
}

static bool start_on(size_t core, pthread_t *thread, void *(*play)(void *), rally *game)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    pthread_attr_t placed;
    pthread_attr_init(&placed);
    pthread_attr_setaffinity_np(&placed, sizeof one, &one);
    bool has_started = pthread_create(thread, &placed, play, game) == 0;
    pthread_attr_destroy(&placed);
    return has_started;
}

double core_round_trip(void)
{
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0 || CPU_COUNT(&usable) < 2)
        return 0;
    rally game = {.deadline = clock_seconds() + PATIENCE, .shortest = INFINITY};
    /* The player on this thread's core comes last, or it would spin in place of this thread. */
    size_t cores[2], found = 0, started = 0;
    for (size_t core = 0; found < 2; core++)
        if (CPU_ISSET(core, &usable))
            cores[found++] = core;
    size_t first = cores[0] == (size_t)sched_getcpu();
    pthread_t players[2];
    while (started < 2 &&
           start_on(cores[first ^ started], &players[started], started ? serve : answer, &game))
        started++;
    while (started)
        pthread_join(players[--started], NULL);
    return isfinite(game.shortest) ? game.shortest : 0;
}

double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}
