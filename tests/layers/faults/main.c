/* faults.so: a layer that plants the driver bug that CLGAUGE_FAULT names. */
#include "fault.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct kind {
    const char *name;
    const char *outcome; /* what clgauge should report */
    const struct fault *faults;
} kinds[] = {
    {"geometry", "fail", geometry_faults},
    {"image_type", "fail", image_type_faults},
    {"timestamp", "fail", timestamp_faults},
    {"event", "fail", event_faults},
    {"host_pointer", "fail", host_pointer_faults},
    {"conversion", "fail", conversion_faults},
    {"kernel_read", "fail", kernel_read_faults},
    {"threshold", "fail", threshold_faults},
    {"validation", "fail", validation_faults},
    {"refusal", "fail", refusal_faults},
    {"fill", "fail", fill_faults},
    {"sub_buffer", "fail", sub_buffer_faults},
    {"history", "fail", history_faults},
    {"claim", "fail", claim_faults},
    {"plain", "fail", plain_faults},
    {"plain", "fail", chain_faults},
    {"plain", "fail", rare_faults},
    {"plain", "fail", speed_faults},
    {"legal", "pass", legal_oddities},
    {"legal", "pass", legal_codes},
    {"legal", "warn", legal_refusals},
};

const struct fault *chosen_fault;

/* Runs on loading, so that LD_PRELOAD can list the faults with no OpenCL program at hand. */
__attribute__((constructor)) static void choose_fault(void)
{
    const char *name = getenv("CLGAUGE_FAULT");
    bool listing = name && strcmp(name, "list") == 0;
    for (const struct kind *kind = kinds; name && kind < kinds + COUNT_OF(kinds); kind++) {
        for (const struct fault *fault = kind->faults; fault->name; fault++) {
            if (listing)
                printf("%s\t%s\t%s\t%s\n", fault->name, kind->name,
                       fault->outcome ? fault->outcome : kind->outcome, fault->description);
            if (strcmp(name, fault->name) == 0)
                chosen_fault = fault;
        }
    }
    if (listing)
        _exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    if (!chosen_fault)
        layer_bad_setting("CLGAUGE_FAULT", "no such fault; CLGAUGE_FAULT=list prints them all");
}

void layer_install(cl_icd_dispatch *calls)
{
    if (chosen_fault->alter) {
        command_intercept(calls, plan_and_run);
        chain_install(calls);
    }
    if (chosen_fault->restamp)
        restamp_install(calls);
    if (chosen_fault->kernel_patch)
        kernel_patch_install(calls);
    if (chosen_fault->answers[0].query)
        answers_install(calls);
    if (chosen_fault->install)
        chosen_fault->install(calls);
}
