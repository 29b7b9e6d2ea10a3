package io.klamm.integration.simulation;

import io.klamm.config.BrokerConfig;
import io.klamm.controller.plan.ControllerPlan;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Stands for the controller's role and writes what {@link ControllerPlan} asks for, as {@code Controller} does. */
final class ControllerShell {
    private final int id;
    private final BrokerConfig config;
    private final Timeline time;
    private final ZooKeeperLink link;
    private final LateImages images;
    private final Worker worker;
    private final Set<String> changedTopics = new TreeSet<>();
    private @Nullable Members plannedFor;
    private boolean behind;
    private boolean rebalanceDue;

    ControllerShell(
            int id, BrokerConfig config, Timeline time, Threads threads, ZooKeeperLink link, LateImages images) {
        this.id = id;
        this.config = config;
        this.time = time;
        this.link = link;
        this.images = images;
        worker = new Worker(threads, this::reconcile);
        images.onChange(topics -> {
            changedTopics.addAll(topics);
            worker.wake();
        });
    }

    void rebalance() {
        rebalanceDue = true;
        worker.wake();
    }

    /** Removes the registration of {@code suspect} as {@code Sentinel} does, whether or not its process is gone. */
    void evict(int suspect) {
        BrokerImage seen = images.current().brokers().get(suspect);
        images.catchUp(mirror -> {
            BrokerImage now = mirror.members().brokers().get(suspect);
            if (seen != null && now != null && now.epoch() == seen.epoch()) {
                link.commit(
                        ControllerPlan.eviction(now, mirror.members()),
                        happened -> time.count(happened ? Reached.EVICTION : Reached.WRITE_REJECTED));
            }
        });
    }

    private boolean isHeldHere(Members members) {
        Znode role = members.controller();
        return role != null && role.owner() == link.session();
    }

    private void reconcile(Consumer<Boolean> settled) {
        Set<String> names = new TreeSet<>(changedTopics);
        changedTopics.clear();
        Consumer<Mirror> act = mirror -> act(mirror, names, done -> {
            if (!done) {
                changedTopics.addAll(names);
            }
            settled.accept(done);
        });
        Members members = images.latest().members();
        if (behind || (isHeldHere(members) && ControllerPlan.hasNewcomers(members))) {
            images.catchUp(act);
        } else {
            act.accept(images.latest());
        }
    }

    private void act(Mirror mirror, Set<String> names, Consumer<Boolean> settled) {
        behind = false;
        Members members = mirror.members();
        if (!isHeldHere(members)) {
            plannedFor = null;
            rebalanceDue = false;
            stand(members, settled);
            return;
        }
        if (ControllerPlan.hasNewcomers(members)) {
            plannedFor = null;
        }
        ControllerPlan plan = new ControllerPlan(mirror, config);
        List<List<Write>> steps = plan
                .plans(
                        members.equals(plannedFor) ? names : mirror.topics().keySet(),
                        () -> new Uuid(time.random.nextLong(), 1))
                .stream()
                .flatMap(List::stream)
                .toList();
        if (steps.isEmpty() && rebalanceDue) {
            steps = plan.rebalance();
            rebalanceDue = !steps.isEmpty();
        }
        commit(members, steps, settled);
    }

    private void stand(Members members, Consumer<Boolean> settled) {
        BrokerImage self = members.brokers().get(id);
        if (members.controller() != null || self == null) {
            settled.accept(true);
        } else {
            behind = true;
            link.commit(ControllerPlan.candidacy(self, members, 0), happened -> settled.accept(false));
        }
    }

    /** Splits the steps as a large cluster's would be. Admissions stay together, since they come in no fixed order. */
    private void commit(Members members, List<List<Write>> steps, Consumer<Boolean> settled) {
        if (steps.isEmpty()) {
            plannedFor = members;
            settled.accept(true);
            return;
        }
        behind = true;
        boolean admits = steps.get(0).stream().anyMatch(write -> write.path().startsWith(Znodes.ADMISSIONS));
        int count = admits || time.chance(0.5) ? steps.size() : 1;
        List<Write> writes = new ArrayList<>(ControllerPlan.fence(members));
        steps.subList(0, count).forEach(writes::addAll);
        link.commit(writes, happened -> {
            if (happened) {
                commit(members, steps.subList(count, steps.size()), settled);
            } else {
                settled.accept(false);
            }
        });
    }
}
