package io.klamm.controller.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import io.klamm.config.BrokerConfig;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** What the controller writes next: a function of the mirror, with no I/O. Each step is atomic. */
public final class ControllerPlan {
    private final Mirror mirror;
    private final BrokerConfig config;

    public ControllerPlan(Mirror mirror, BrokerConfig config) {
        this.mirror = mirror;
        this.config = config;
    }

    /** Wins the role and raises its epoch in one transaction. */
    public static List<Write> candidacy(BrokerImage self, Members members, long wallMs) {
        Znode epoch = members.controllerEpoch();
        List<Write> writes = new ArrayList<>(List.of(Members.guard(self)));
        if (epoch == null) {
            writes.add(Write.create(Znodes.CONTROLLER_EPOCH, "0"));
        }
        writes.add(Write.set(
                Znodes.CONTROLLER_EPOCH,
                Integer.toString(members.controllerEpochNumber() + 1),
                epoch == null ? 0 : epoch.version()));
        writes.add(Write.createEphemeral(Znodes.CONTROLLER, SmallNodes.controllerText(self.id(), wallMs)));
        return writes;
    }

    /** Removes the registration of a broker whose process is gone, and its role if it has that. */
    public static List<Write> eviction(BrokerImage gone, Members members) {
        List<Write> writes = new ArrayList<>(fence(members));
        writes.add(Write.delete(Members.guard(gone).path()));
        writes.add(Write.delete(Znodes.broker(gone.id())));
        if (members.controllerId() == gone.id()) {
            writes.add(Write.delete(Znodes.CONTROLLER));
        }
        return writes;
    }

    /** Fails a transaction once another controller has been elected. */
    public static List<Write> fence(Members members) {
        Znode epoch = members.controllerEpoch();
        return epoch == null ? List.of() : List.of(Write.check(Znodes.CONTROLLER_EPOCH, epoch.version()));
    }

    /** An admission vouches for every partition, so it needs a plan for all topics, from a mirror that has caught up. */
    public static boolean hasNewcomers(Members members) {
        return members.brokers().values().stream().anyMatch(broker -> isNewcomer(broker, members));
    }

    /**
     * The steps of several plans, to be committed in order up to the first conflict.
     *
     * @param topics those that may need a write
     */
    public List<List<List<Write>>> plans(Collection<String> topics, Supplier<Uuid> freshIds) {
        List<List<List<Write>>> plans = new ArrayList<>();
        boolean allLed = true;
        for (String name : topics) {
            TopicPlan plan = new TopicPlan(mirror, name, config, freshIds);
            allLed &= !plan.onlyIdentifies();
            if (!plan.steps().isEmpty()) {
                plans.add(plan.steps());
            }
        }
        if (allLed) {
            mirror.members().brokers().values().stream()
                    .filter(broker -> isNewcomer(broker, mirror.members()))
                    .forEach(broker -> plans.add(List.of(admission(broker))));
        }
        return plans.isEmpty() ? new RequestPlan(mirror, config).plans() : plans;
    }

    /** Gives leaderships back to each broker that lacks too many of those where it is the first replica. */
    public List<List<Write>> rebalance() {
        Multiset<Integer> preferring = HashMultiset.create();
        ListMultimap<Integer, TopicPartition> astray = ArrayListMultimap.create();
        for (TopicImage topic : mirror.image().topics()) {
            for (PartitionImage partition : topic.partitions()) {
                int first = partition.replicas().get(0);
                preferring.add(first);
                if (partition.leader() != first && !partition.assignment().isMoving()) {
                    astray.put(first, new TopicPartition(topic.name(), partition.index()));
                }
            }
        }
        int percentage = config.controller().leaderImbalancePerBrokerPercentage();
        return new RequestPlan(mirror, config)
                .preferredElections(astray.asMap().entrySet().stream()
                        .filter(lacks ->
                                100L * lacks.getValue().size() > (long) percentage * preferring.count(lacks.getKey()))
                        .flatMap(lacks -> lacks.getValue().stream())
                        .toList());
    }

    private static boolean isNewcomer(BrokerImage broker, Members members) {
        return broker.incarnation() != null && !members.isAdmitted(broker);
    }

    private List<Write> admission(BrokerImage broker) {
        String path = Znodes.admission(broker.id());
        String text = SmallNodes.admissionText(requireNonNull(broker.incarnation()));
        boolean known = mirror.members().admissions().containsKey(broker.id());
        return List.of(
                Members.guard(broker), known ? Write.set(path, text, Write.ANY_VERSION) : Write.create(path, text));
    }
}
