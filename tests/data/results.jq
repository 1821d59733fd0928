# Builds the records of made-up results files, for the tests of reports.

def run($more): {
    type: "run", format: 1, version: "1.0.0", seed: 7, time: "2027-01-31T12:00:00Z", host: "node1",
    fingerprint: "f1", shard: 1, shards: 1,
    devices: [{label: "gpu", name: "Model X", platform: "Acme", driver_version: "1.0"}]
} + $more;
def run: run({});

def item($id; $status): {
    type: "case", id: $id, device: "gpu", status: $status, message: "", seconds: 0.001,
    commands: 1, checked_bytes: 64
};
def pass($id): item($id; "pass");
def fail($id; $cause): item($id; "fail") + {
    cause: $cause, rule: "a copy changes only its region", message: "3 bytes are wrong in \($id)",
    replay: "clgauge run --case \($id)"
};
def known($reason): . + {expected: {as: "known_bug", reason: $reason}};

# A steady figure of $gbps for a payload of $size bytes. $params is "" or ",key=value...".
def figure($test; $size; $params; $gbps): ($size / $gbps / 1e9) as $median
    | pass("\($test)/size=\($size)\($params)") + {
        bytes: $size, gbps: $gbps, clock: "event", samples: 50, converged: true,
        time: {median: $median, low: ($median * 0.99), high: ($median * 1.01),
               minimum: ($median * 0.97), p99: ($median * 1.1)}
    };
# Sizes from 4 bytes to 256 MiB, each taking a fixed time and then its bytes at $gbps.
def sweep($test; $params; $latency; $gbps): range(2; 29; 2) | pow(2; .) as $size
    | figure($test; $size; $params; $size / ($latency * 1e9 + $size / $gbps));
def slowed($factor):
    if .time then .time |= map_values(. * $factor) else . end
    | if .rounds then .rounds[] |= map_values(. * $factor) else . end
    | if .gbps then .gbps /= $factor else . end;
# Gives a figure rounds that take these multiples of its time, and a wait of 20 us on top.
def in_rounds($factors): .time.median as $median
    | .rounds = [$factors[] | {median: ($median * .), wall_median: (($median + 2e-5) * .)}]
    | ($factors | sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2) as $middle
    | .time += {median: ($median * $middle), wall_median: (($median + 2e-5) * $middle)}
    | .interference = 0;
def in_rounds: in_rounds([1, 1.01, 0.99, 1.02, 0.98, 1, 1.03, 0.97]);

# Gives the records, then a summary that counts them.
def finished(records): [records] | .[], ({type: "summary", ending: "complete", seconds: 1.5}
    + (map(select(.type == "case")) | group_by(.status) | map({(.[0].status): length}) | add));
