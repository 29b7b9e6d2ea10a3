package io.klamm.integration.simulation;

import io.klamm.controller.plan.Election;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.znode.StateNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Harms the cluster, each time for a while. One schedule uses only some kinds, so that rare mixtures come up. */
final class Faults {
    private enum Kind {
        KILL,
        POWER_LOSS,
        KILL_ALL,
        WIPE,
        CLEAN_STOP,
        CONTROLLED_STOP,
        OFFLINE_REPLICA,
        PAUSE,
        ONE_WAY_CUT,
        ISOLATION,
        ZOOKEEPER_CUT,
        SESSION_EXPIRY,
        FALSE_EVICTION,
        HELD_IMAGES,
        HELD_WRITES,
        PREFERRED_ELECTION,
        REBALANCE,
        REASSIGNMENT,
        DELETE_RECORDS
    }

    static final int LONGEST_MS = 5_000;

    private final Cluster cluster;
    private final Users users;
    private final Timeline time;
    private final List<Kind> kinds = new ArrayList<>();

    /** The brokers that have lost data since the cluster was last whole. */
    private final Set<Integer> losers = new HashSet<>();

    Faults(Cluster cluster, Users users) {
        this.cluster = cluster;
        this.users = users;
        time = cluster.time;
        for (int left = time.random.nextInt(3, 20); left > 0; left--) {
            kinds.add(time.pick(List.of(Kind.values())));
        }
    }

    void strike() {
        Machine machine = victim();
        Life life = machine.life();
        if (life == null) {
            return;
        }
        Kind kind = time.pick(kinds);
        long lastsMs = time.chance(0.5) ? time.spanMs(LONGEST_MS) : time.random.nextInt(LONGEST_MS);
        time.note(kind + " at " + machine.id + " for " + lastsMs + " ms");
        if (!losers.isEmpty() && cluster.isWhole()) {
            losers.clear();
        }
        switch (kind) {
            case KILL, POWER_LOSS, WIPE -> kill(machine, kind, lastsMs);
            case KILL_ALL ->
                cluster.machines.forEach(
                        each -> kill(each, time.chance(0.5) ? Kind.KILL : Kind.POWER_LOSS, time.spanMs(LONGEST_MS)));
            case CLEAN_STOP -> {
                machine.stop();
                time.after(lastsMs, machine::boot);
            }
            case CONTROLLED_STOP -> machine.stopWhenRelieved(() -> time.after(lastsMs, machine::boot));
            case OFFLINE_REPLICA -> failReplica(machine, lastsMs);
            case PAUSE -> {
                life.threads.pause();
                cutZooKeeper(life, lastsMs);
                time.after(lastsMs, life.threads::resume);
            }
            case ONE_WAY_CUT -> cut(machine, victim(), lastsMs);
            case ISOLATION -> isolate(machine, life, lastsMs);
            case ZOOKEEPER_CUT -> cutZooKeeper(life, lastsMs);
            case SESSION_EXPIRY -> {
                cutZooKeeper(life, lastsMs);
                life.link.expire();
            }
            case FALSE_EVICTION -> evict(machine);
            case HELD_IMAGES -> life.images.hold(lastsMs);
            case HELD_WRITES -> life.link.holdWrites(lastsMs);
            case PREFERRED_ELECTION -> users.elect(life, cluster.anyPartition(), Election::preferred);
            case REBALANCE -> cluster.running().forEach(each -> each.controller.rebalance());
            case REASSIGNMENT -> users.reassign(life, cluster.anyPartition());
            case DELETE_RECORDS -> users.deleteRecords(cluster.anyPartition());
        }
    }

    /** Leaders are hit more often than others. */
    private Machine victim() {
        StateNode state = cluster.state(cluster.anyPartition());
        return state != null && state.leader() != PartitionImage.NO_LEADER && time.chance(0.4)
                ? cluster.machine(state.leader())
                : time.pick(cluster.machines);
    }

    private void kill(Machine machine, Kind kind, long lastsMs) {
        if (machine.life() == null) {
            return;
        }
        machine.kill();
        if (kind != Kind.KILL && (losers.contains(machine.id) || losers.size() < cluster.tolerableLosses)) {
            losers.add(machine.id);
            if (kind == Kind.WIPE) {
                time.note(machine.id + " loses its disk");
                machine.disk.wipe();
            }
            machine.disk.logs().forEach(MemoryLog::loseUnflushed);
        }
        if (time.chance(0.6)) {
            evict(machine);
        }
        time.after(lastsMs, machine::boot);
    }

    /** The replica serves again after a restart. */
    private void failReplica(Machine machine, long lastsMs) {
        if (!machine.disk.logs().isEmpty()) {
            MemoryLog log = time.pick(machine.disk.logs());
            time.note(log + " goes offline");
            log.goOffline();
            time.after(lastsMs, () -> {
                machine.stop();
                machine.boot();
            });
        }
    }

    private void evict(Machine machine) {
        cluster.running().stream()
                .filter(life -> life.id() != machine.id)
                .findFirst()
                .ifPresent(life -> life.controller.evict(machine.id));
    }

    private void isolate(Machine machine, Life life, long lastsMs) {
        for (Machine other : cluster.machines) {
            cut(machine, other, lastsMs);
            cut(other, machine, lastsMs);
        }
        if (time.chance(0.5)) {
            cutZooKeeper(life, lastsMs);
        }
    }

    private void cut(Machine from, Machine to, long lastsMs) {
        from.cutOffFrom.add(to.id);
        time.after(lastsMs, () -> from.cutOffFrom.remove(to.id));
    }

    private void cutZooKeeper(Life life, long lastsMs) {
        life.link.disconnect();
        time.after(lastsMs, life.link::reconnect);
    }
}
