package io.klamm.replica.fetch;

import static java.util.Objects.requireNonNull;

import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Plugin;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.metadata.BrokerImage;
import io.klamm.replica.partition.Host;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.replica.ClientMetadata;
import org.apache.kafka.common.replica.PartitionView;
import org.apache.kafka.common.replica.ReplicaSelector;
import org.apache.kafka.common.replica.ReplicaView;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Asks {@code replica.selector.class} which replica a consumer should read. Any thread may call it. */
public final class ReadReplicas implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ReadReplicas.class);
    static final int THE_LEADER = -1;

    private final LiveConfig config;
    private final LocalBroker local;
    private final Host host;
    private final RateLimitedLog failures;
    private final Plugins plugins;
    private volatile @Nullable Plugin<ReplicaSelector> selector;

    @Inject
    public ReadReplicas(LiveConfig config, LocalBroker local, Host host, Plugins plugins, Clock clock) {
        this.plugins = plugins;
        this.config = config;
        this.local = local;
        this.host = host;
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {
        config.current()
                .plugins()
                .replicaSelector()
                .ifPresent(choice -> selector = plugins.load(choice, ReplicaSelector.class));
    }

    @Override
    public void stop() {}

    boolean selects() {
        return selector != null;
    }

    /** The follower that {@code client} should read {@code offset} from, or {@link #THE_LEADER}. */
    int select(Partition partition, Leading leading, ClientMetadata client, long offset) {
        ReplicaView leader = view(new Leading.Holder(local.id(), partition.log().endOffset(), 0), client);
        Set<ReplicaView> replicas = new HashSet<>(Set.of(leader));
        leading.holdersOf(offset).forEach(holder -> replicas.add(view(holder, client)));
        replicas.removeIf(replica -> replica.endpoint().isEmpty());
        try {
            return requireNonNull(selector)
                    .call(own -> own.select(
                            partition.id().topicPartition(),
                            client,
                            new PartitionView.DefaultPartitionView(replicas, leader)))
                    .map(chosen -> chosen.endpoint().id())
                    .filter(id -> id != local.id())
                    .orElse(THE_LEADER);
        } catch (Exception | LinkageError e) {
            failures.log("replica.selector.class has failed, so the leader serves the consumer", e);
            return THE_LEADER;
        }
    }

    private ReplicaView view(Leading.Holder holder, ClientMetadata client) {
        BrokerImage broker = host.broker(holder.brokerId());
        Endpoint endpoint = broker == null ? null : broker.endpoint(client.listenerName());
        Node node = broker == null || endpoint == null
                ? Node.noNode()
                : new Node(broker.id(), endpoint.host(), endpoint.port(), broker.rack());
        return new ReplicaView.DefaultReplicaView(node, holder.endOffset(), holder.behindMs());
    }
}
