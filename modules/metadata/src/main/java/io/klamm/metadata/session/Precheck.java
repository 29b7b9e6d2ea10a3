package io.klamm.metadata.session;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.config.MetadataConfig;
import io.klamm.core.identity.DirOwner;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.metadata.ZooKeeperAddress;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.Ids;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Tombstones;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What must hold of a ZooKeeper before a broker writes to it. A method throws {@link BootException} if it does not. */
public record Precheck(MetadataConfig config, ZooKeeperAddress address, ZnodeReader znodes) {
    private static final Logger LOG = LoggerFactory.getLogger(Precheck.class);
    private static final long POLL_MS = 100;

    /** Also of a migration to KRaft that has begun, during which ZooKeeper holds only a copy. */
    public void requireNoKRaft() {
        Znode controller = znodes.read(Znodes.CONTROLLER);
        if (controller != null && SmallNodes.isKRaftController(controller.text())) {
            throw new BootException("A KRaft controller has taken over " + where() + ", so that no longer holds the"
                    + " cluster's state: revert Kafka's migration to KRaft, or use another ZooKeeper.");
        }
    }

    public void requireOwnerOf(DirOwner dirs) {
        String theirs = clusterId().orElse(null);
        String ours = dirs.clusterId().orElse(null);
        if (ours != null && !ours.equals(theirs)) {
            throw wrongCluster(
                    "have the cluster id " + UserText.quote(ours),
                    theirs == null ? "no cluster" : "cluster " + UserText.quote(theirs),
                    "");
        }
        int configured = config.brokerId();
        OptionalInt remembered = dirs.brokerId();
        if (remembered.isEmpty()) {
            return;
        }
        if (configured >= 0 && remembered.getAsInt() != configured) {
            throw new BootException("broker.id is " + configured + ", but the log dirs belong to broker "
                    + remembered.getAsInt() + ": use that id, or empty log dirs.");
        }
        if (ours == null) {
            requireKnown(dirs.topics(), theirs);
        }
    }

    /** Nothing before a first broker has started. */
    public Optional<String> clusterId() {
        Znode node = znodes.read(Znodes.CLUSTER_ID);
        try {
            return node == null ? Optional.empty() : Optional.of(SmallNodes.clusterId(node.text()));
        } catch (BadZnodeException e) {
            throw new BootException("The znode " + Znodes.CLUSTER_ID + " cannot be read: " + e.getMessage() + ".", e);
        }
    }

    /** Before Kafka 2.4 a log dir does not name its cluster, so its topics have to. */
    private void requireKnown(Set<String> topics, @Nullable String clusterId) {
        if (clusterId == null && !topics.isEmpty()) {
            throw wrongCluster("hold replicas", "no cluster", "");
        }
        Set<String> telling = Sets.filter(topics, topic -> !Topic.isInternal(topic));
        if (!telling.isEmpty()
                && telling.stream().allMatch(topic -> znodes.read(Znodes.topic(topic)) == null)
                && Collections.disjoint(
                        telling,
                        Tombstones.byName(znodes.children(Znodes.TOMBSTONES)).keySet())) {
            throw wrongCluster(
                    "hold topics such as " + UserText.quote(Collections.min(telling)),
                    "none of them",
                    " If they do belong to this cluster, add cluster.id=" + clusterId + " to their meta.properties.");
        }
    }

    private BootException wrongCluster(String ours, String theirs, String afterword) {
        String keys = (config.quorum().voters().isEmpty() ? "zookeeper.connect" : "controller.quorum.voters")
                + (address.embedded() || config.quorum().voters().isEmpty() ? " or klamm.zookeeper.data.dir" : "");
        return new BootException("The log dirs " + ours + ", but " + where() + " holds " + theirs + ": set " + keys
                + " to that cluster's ZooKeeper, or use empty log dirs." + afterword);
    }

    /** The ids that are registered without an incarnation, which Klamm makes in the same transaction. */
    public List<Integer> kafkaBrokers() {
        Map<String, Znode> registrations = znodes.children(Znodes.BROKERS);
        Set<Long> ofKlamm = znodes.children(Znodes.INCARNATIONS).values().stream()
                .map(Znode::createdZxid)
                .collect(Collectors.toSet());
        return Maps.filterValues(registrations, node -> !ofKlamm.contains(node.createdZxid())).keySet().stream()
                .map(path -> Ids.number(path.substring(Znodes.BROKERS.length() + 1)))
                .filter(Objects::nonNull)
                .sorted()
                .toList();
    }

    /** Waits as long as a dead one's session may last: its time-out and a tick, which is at most half of that. */
    void requireNoKafka() throws InterruptedException {
        List<Integer> brokers = kafkaBrokers();
        if (brokers.isEmpty()) {
            return;
        }
        long patienceMs = znodes.sessionTimeoutMs() * 3L / 2;
        LOG.warn(
                "Kafka brokers {} are registered in {}; waiting up to {} ms for them to go",
                brokers,
                where(),
                patienceMs);
        long deadlineMs = Clock.SYSTEM.elapsedMs() + patienceMs;
        while (!brokers.isEmpty()) {
            if (Clock.SYSTEM.elapsedMs() > deadlineMs) {
                throw new BootException("Kafka brokers " + brokers + " are running on " + where()
                        + ", and Klamm cannot share a cluster with them: stop every Kafka broker first.");
            }
            Thread.sleep(POLL_MS);
            brokers = kafkaBrokers();
        }
    }

    private String where() {
        return address.embedded()
                ? "the embedded ZooKeeper in " + config.embeddedZookeeperDataDir()
                : "ZooKeeper at " + address.connectString();
    }
}
