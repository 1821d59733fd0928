#!/bin/bash
# Runs under real Slurm, and the commands of the CI examples.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"
# shellcheck source=tests/cli/slurm_cluster.sh
. "$(dirname "$0")/slurm_cluster.sh"
PATH=$SOURCE/batch:$PATH
SUITE_ARGUMENTS=(job.ini --plugin-path "$UNRULY")

queue_is_empty() {
    [ -z "$(squeue --noheader)" ]
}

test_an_array_runs_each_case_once_and_text_stays_text() {
    need_cluster
    # shellcheck disable=SC2016 # no shell may expand it
    local text='a %j "b" $(touch expanded); it'\''s *'
    job act 'n = 1..60' 'deed = fail' 'from = 7' 'to = 7'
    cp job.ini "$text.ini"
    exits 1 clgauge-slurm --shards 3 -o "$text" --time=5 --export=PATH,OCL_ICD_VENDORS \
        -- "$text.ini" --plugin-path "$UNRULY"
    has out '3 shards'
    has out '^FAILED: of 60 cases, 1 failed'
    cat "$text"/shard-[123].jsonl >r.jsonl
    each_case_once
    has "$text/shard-3.log" 'shard 3/3'
    has "$text/report.xml" '<failure'
    has "$text/report.html" '<html'
    equal "$(find . -name expanded)" ""
    exits 3 clgauge-slurm --shards 3 -o "$text" -- "${SUITE_ARGUMENTS[@]}"
    has err 'add --resume'
}

test_every_node_runs_the_whole_suite() {
    need_cluster
    job act
    exits 0 clgauge-slurm --every-node -o fleet --no-wait -- "${SUITE_ARGUMENTS[@]}"
    has err 'leaving out n3'
    eventually queue_is_empty
    equal "$(jq -r 'select(.type == "run").host' fleet/*.jsonl | xargs)" "n1 n2"
    has fleet/report.txt '^PASSED: of 6 cases'

    # Results that pass must not hide a node that refused to resume, or one that does not exist.
    exits 0 clgauge-slurm --every-node='n[1,9]' -o fleet --no-wait --resume \
        -- "${SUITE_ARGUMENTS[@]}" --seed 2
    has err 'refused the job with --nodelist=n9'
    eventually queue_is_empty
    exits 3 clgauge-slurm --merge -o fleet
    has out '^INCOMPLETE: '
    local report
    for report in fleet/report.{txt,html,xml}; do
        has "$report" 'node-n1 ended with status 2'
        has "$report" 'node-n9 has not ended'
    done
}

# submitted_nodes OPTION...: those that --every-node sends a job to.
submitted_nodes() {
    rm -rf fleet
    exits 0 clgauge-slurm --every-node -o fleet --no-wait "$@" -- "${SUITE_ARGUMENTS[@]}"
    xargs <fleet/parts
}

test_reserved_nodes_are_for_their_owner() {
    need_cluster
    job act
    scontrol create reservation ReservationName=mine Nodes=n2 Users=root StartTime=now Duration=9
    trap 'scancel --user=root; eventually queue_is_empty; scontrol delete ReservationName=mine' EXIT
    equal "$(submitted_nodes --hold)" node-n1
    has err 'leaving out n2, which is reserved'
    equal "$(submitted_nodes --hold --reservation=mine)" node-n2
}

# Several clusters need a database, so scripts stand in for Slurm's commands.
test_all_commands_go_to_the_named_cluster() {
    mkdir bin
    cat >bin/sinfo <<'END'
#!/bin/bash
[[ $* == *--reservation* ]] && exit
[[ $* == *--clusters=far* ]] && echo 'far1 main* idle' || echo 'near1 main* idle'
END
    printf '%s\n' '#!/bin/bash' 'echo "$*" >>submitted' 'echo "7;far"' >bin/sbatch
    chmod +x bin/*
    PATH=$PWD/bin:$PATH
    job act
    equal "$(submitted_nodes --clusters=far)" node-far1
    equal "$(SBATCH_CLUSTERS=far submitted_nodes)" node-far1
    exits 2 clgauge-slurm --every-node -o other --clusters=near,far
    rm submitted
    exits 0 clgauge-slurm --shards 2 -o array --no-wait --clusters=near,far -- "${SUITE_ARGUMENTS[@]}"
    has submitted 'afterany:7 --clusters=far '
}

test_an_earlier_try_does_not_stand_in_for_a_shard_that_could_not_run() {
    job act
    mkdir array
    run 0 -o array/shard-1.jsonl
    echo 3 >array/shard-1.status
    echo shard-1 >array/parts
    touch -d '1 minute ago' array/shard-1.jsonl
    exits 3 clgauge-slurm --merge -o array
    has out 'shard-1 could not run'
}

is_pending() {
    [ "$(squeue --noheader --name=clgauge --format=%T)" = PENDING ]
}

test_a_requeued_task_resumes() {
    need_cluster
    job act 'n = 1..10' 'deed = wait' 'from = 6' 'j = 1'
    exits 0 clgauge-slurm --shards 1 -o array --no-wait -- "${SUITE_ARGUMENTS[@]}"
    eventually grep -qs 'n=5,' array/shard-1.jsonl
    local task
    task=$(squeue --noheader --name=clgauge --format=%i)
    scontrol requeue "$task"
    eventually is_pending
    cp array/shard-1.jsonl r.jsonl
    equal "$(tally) $(record summary .ending)" "5 pass interrupted"
    [ ! -e array/report.txt ]

    head -n 6 r.jsonl >before
    touch go
    sleep 1 # Slurm refuses a start in the second of the kill
    scontrol update JobId="$task" StartTime=now
    eventually queue_is_empty
    cp array/shard-1.jsonl r.jsonl
    each_case_once
    head -n 6 r.jsonl | cmp - before
    has array/report.txt '^PASSED: of 10 cases'
}

test_mistakes_are_found_before_any_job() {
    need_cluster
    job act
    exits 2 clgauge-slurm --shards 0 -o results
    exits 2 clgauge-slurm --shards 2 --every-node -o results
    exits 2 clgauge-slurm --shards 2 -o results job.ini
    exits 2 clgauge-slurm --shards 2 -o 'back\slash' -- "${SUITE_ARGUMENTS[@]}"
    exits 2 clgauge-slurm --shards 2 -o results -- "${SUITE_ARGUMENTS[@]}" --shard 1/2
    exits 2 clgauge-slurm --shards 2 -o results -- "${SUITE_ARGUMENTS[@]}" --set m=1
    has err "'m'"
    exits 3 clgauge-slurm --shards 2 -o results --partition=none -- "${SUITE_ARGUMENTS[@]}"
    equal "$(ls results)" ""
    queue_is_empty
}

# example_commands FILE SUBCOMMAND
example_commands() {
    sed -En "s/^ *- (run: )?(clgauge $2 )/\2/p" "$SOURCE/batch/$1"
}

test_the_ci_examples_run_shards_and_merge_them() {
    local example shard
    printf '%s\n' '[global]' "plugin_path = $UNRULY" >job.ini
    job nothing 'n = 1..40'
    export SUITE=job.ini DEVICE=cpu SHARDS=2 CI_NODE_TOTAL=2
    for example in gitlab-ci.yml github-actions.yml; do
        rm -f shard-*.jsonl junit.xml report.html
        for shard in 1 2; do
            SHARD=$shard CI_NODE_INDEX=$shard exits 0 sh -ec "$(example_commands $example run)"
            exits $((shard == 1 ? 3 : 0)) sh -ec "$(example_commands $example report)"
        done
        has out '^PASSED: of 40 cases'
        has junit.xml '<testsuites'
        has report.html '<html'
    done
}

enter_cluster "$@"
run_tests
