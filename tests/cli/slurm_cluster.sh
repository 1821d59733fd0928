# shellcheck shell=bash
# A Slurm cluster for one test script: nodes n1 and n2, and n3, which is drained. It lives in
# namespaces of its own, so it has only loopback, and its daemons end with the script.

NAMESPACES=(unshare --net --uts --pid --fork --kill-child --mount-proc)
PATH=$PATH:/usr/sbin:/sbin

why_no_cluster() {
    local program
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || echo "it tests scripts, which sanitizers do not check"
    for program in slurmctld slurmd sbatch munged mungekey ip; do
        command -v $program >/dev/null || echo "$program is not installed"
    done
    [ "$(id -u)" = 0 ] || echo "slurmd needs root"
    "${NAMESPACES[@]}" true 2>&1
}

write_slurm_conf() {
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=head(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdSpoolDir=$cluster/%n
SlurmdPidFile=$cluster/%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
NodeName=n[1-3] NodeAddr=127.0.0.1,127.0.0.1,127.0.0.1 Port=[7001-7003] CPUs=2
DownNodes=n3 State=DRAIN Reason=test
PartitionName=main Nodes=n[1-3] Default=YES
END
}

start_daemons() {
    local node try
    # Slurm's name lookups fail unless some address other than 127.0.0.1 is up.
    ip link set lo up && ip address add 127.0.0.2/8 dev lo && hostname head || return
    mungekey --keyfile="$cluster/munge.key" || return
    munged --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
        --pid-file="$cluster/munge.pid" --log-file="$cluster/munge.log" \
        --seed-file="$cluster/munge.seed" || return
    slurmctld -D &
    for node in n1 n2; do
        mkdir "$cluster/$node"
        unshare --uts sh -c "hostname $node && exec slurmd -D -N $node" &
    done
    for ((try = 0; try < 200; try++)); do
        kill -0 %1 %2 %3 || return
        [ "$(sinfo --noheader --nodes=n1,n2 --format=%T)" != idle ] || return 0
        sleep 0.1
    done
    return 1
}

# Runs this script again inside the namespaces. Sets no_cluster to the reason if there is none.
enter_cluster() {
    if [ -z "${IN_CLUSTER_NAMESPACES-}" ]; then
        no_cluster=$(why_no_cluster | sed -n 1p)
        [ "$no_cluster" ] || IN_CLUSTER_NAMESPACES=1 exec "${NAMESPACES[@]}" bash "$0" "$@"
        return
    fi
    cluster=$(mktemp -d)
    trap 'rm -rf "$cluster"' EXIT
    chmod 755 "$cluster"
    # A user's own defaults are for another cluster.
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SINFO_@}" "${!SQUEUE_@}"
    export SLURM_CONF=$cluster/slurm.conf
    write_slurm_conf
    start_daemons >"$cluster/log" 2>&1 ||
        no_cluster="Slurm did not start: $(tail -n 3 "$cluster/log" | tr '\n' ' ')"
}

need_cluster() {
    [ -z "${no_cluster-}" ] || skip "$no_cluster"
}
