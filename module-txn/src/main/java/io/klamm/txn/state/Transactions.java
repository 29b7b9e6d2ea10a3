package io.klamm.txn.state;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Maps;
import io.klamm.config.LiveConfig;
import io.klamm.config.TxnConfig;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.coordinator.machine.Coordinator;
import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.txn.producerids.ProducerIds;
import io.klamm.txn.records.TxnRecordCodec;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.jspecify.annotations.Nullable;

/** Runs the transaction coordinator on {@code __transaction_state}. The life cycle's thread starts and stops it. */
public final class Transactions implements Service {
    private static final long COMMIT_TIMEOUT_MS = 30_000;

    private final Coordinators coordinators;
    private final LiveConfig config;
    private final MarkerSender markers;
    private final ProducerIds ids;
    private final Clock clock;
    private volatile @Nullable Coordinator<TxnShard, TxnRecord> coordinator;

    @Inject
    Transactions(Coordinators coordinators, LiveConfig config, MarkerSender markers, ProducerIds ids, Clock clock) {
        this.coordinators = coordinators;
        this.config = config;
        this.markers = markers;
        this.ids = ids;
        this.clock = clock;
    }

    @Override
    public Stage stage() {
        return Stage.COORDINATORS;
    }

    @Override
    public void start() {
        TxnConfig txn = config.current().txn();
        Map<String, String> topicConfigs = Map.of(
                "cleanup.policy", "compact",
                "compression.type", "uncompressed",
                "segment.bytes", Integer.toString(txn.stateLogSegmentBytes()),
                "unclean.leader.election.enable", "false",
                "min.insync.replicas", Integer.toString(txn.stateLogMinIsr()));
        CoordinatorSettings settings = new CoordinatorSettings(
                FindCoordinatorRequest.CoordinatorType.TRANSACTION,
                new CoordinatorSettings.Topic(
                        Topic.TRANSACTION_STATE_TOPIC_NAME,
                        txn.stateLogNumPartitions(),
                        txn.stateLogReplicationFactor(),
                        topicConfigs),
                CompressionType.NONE,
                txn.stateLogLoadBufferSizeBytes(),
                COMMIT_TIMEOUT_MS);
        TxnBudget budget = new TxnBudget(clock);
        coordinator = coordinators.start(
                settings, new TxnRecordCodec(clock), () -> new TxnShard(txn, budget, markers, ids::nextAtHand));
    }

    @Override
    public void stop() throws InterruptedException {
        if (coordinator != null) {
            coordinator().stop();
        }
    }

    public Coordinator<TxnShard, TxnRecord> coordinator() {
        return requireNonNull(coordinator, "The transaction coordinator has not started");
    }

    /** Whether a transactional id is one that can be stored. */
    public static boolean isValidId(@Nullable String id) {
        return id != null && !id.isEmpty() && FieldWriter.fits(id);
    }

    /** Takes a step for the id, and answers once that is committed. */
    public CompletionStage<Step> take(String id, BiFunction<TxnRules, @Nullable Txn, Step> rule) {
        return isValidId(id)
                ? coordinator().submit(id, Step::refused, (shard, turn, reply) -> shard.take(id, rule, turn, reply))
                : completedFuture(Step.refused(Errors.INVALID_REQUEST));
    }

    /** Each partition's error, after they have joined the transaction, or as they are looked for in it. */
    public CompletionStage<Map<TopicPartition, Errors>> check(
            String id, Producer sender, Set<TopicPartition> partitions, boolean joins) {
        if (joins || !isValidId(id)) {
            return take(id, (rules, txn) -> rules.add(txn, sender, partitions))
                    .thenApply(step -> Maps.toMap(partitions, partition -> step.error()));
        }
        return coordinator()
                .<Map<TopicPartition, Errors>>submit(
                        id,
                        refusal -> Maps.toMap(partitions, partition -> refusal),
                        (shard, turn, reply) -> reply.send(shard.verify(id, sender, partitions, turn)));
    }
}
