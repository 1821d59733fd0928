/* A control for benchmarks that involves no driver. A hypervisor moves a guest's cores nearer to
 * each other and further apart, and whatever passes data between threads changes speed with that.
 */
#ifndef HOST_CORES_H
#define HOST_CORES_H

/* Seconds for a cache line to go between the first two usable cores and back; 0 if not known. */
double core_round_trip(void);
/* The time that all threads of this process have run for. */
double cpu_seconds(void);

#endif
