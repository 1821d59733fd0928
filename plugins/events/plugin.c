/* The events of transfer commands: waiting, completion and timestamps. */
#include "tests.h"

CG_PLUGIN(
    "events", "Wait lists, events and timestamps of every transfer command",
    CG_TEST("wait", "A command must wait for another that is being held", .run = test_wait,
            .params = wait_params, .sweep = "command = all; behind = all; size = 4, 256KiB"),
    CG_TEST("chain", "Random transfers that only their events keep in order", .run = test_chain,
            .params = chain_params,
            .sweep = "route = all; size = 64, 256KiB; held = all; draw = 1..4"),
    CG_TEST("sequence", "Two commands on the same bytes, with nothing between them",
            .run = test_sequence, .params = sequence_params,
            .sweep = "first = all; second = all; again = all; whole = all; type = 2d, buffer"),
    CG_TEST("complete", "An event describes its command, and is complete only with the data",
            .run = test_complete, .params = complete_params,
            .sweep = "command = all; sync = all; size = 4, 256KiB"),
    CG_TEST("timestamps", "Times are there, in order, and at the pace of the host's clock",
            .run = test_timestamps, .params = timestamp_params,
            .sweep = "command = all; size = 4, 1MiB",
            .queue_properties = CL_QUEUE_PROFILING_ENABLE),
    CG_TEST("illegal", "Calls on events that must be refused", .run = test_illegal,
            .params = illegal_params, .sweep = "rule = all",
            .queue_properties = CL_QUEUE_PROFILING_ENABLE))
