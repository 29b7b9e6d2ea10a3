package io.klamm.txn.post;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import io.klamm.config.LiveConfig;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.metrics.Spread;
import io.klamm.core.security.BrokerDenial;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.metadata.PartitionImage;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Asks a transaction's coordinator, here or on another broker. Any thread may call it. */
public final class CoordinatorChecks implements TxnChecks {
    /** Any other error says nothing of the transaction, only that its coordinator cannot tell just now. */
    private static final Set<Errors> VERDICTS = EnumSet.of(
            Errors.NONE,
            Errors.CONCURRENT_TRANSACTIONS,
            Errors.PRODUCER_FENCED,
            Errors.INVALID_PRODUCER_ID_MAPPING,
            Errors.TRANSACTION_ABORTABLE,
            Errors.INVALID_REQUEST,
            Errors.UNKNOWN_SERVER_ERROR);

    private static final Logger LOG = LoggerFactory.getLogger(CoordinatorChecks.class);
    private static final int MAX_OWNERS_BYTES = 8 << 20;
    private static final int OWNER_BYTES = 150;

    /** The transactional id of each producer id that was confirmed, which never changes. */
    private final Cache<Long, String> owners = CacheBuilder.newBuilder()
            .maximumWeight(MAX_OWNERS_BYTES)
            .<Long, String>weigher((producerId, id) -> OWNER_BYTES + 2 * id.length())
            .build();

    final LongAdder failures = new LongAdder();
    final Spread nanos = new Spread();

    private final RateLimitedLog denials;
    private final Transactions transactions;
    private final Coordinators coordinators;
    private final Post post;
    private final LocalBroker broker;
    private final LiveConfig config;

    @Inject
    CoordinatorChecks(
            Transactions transactions,
            Coordinators coordinators,
            Post post,
            LocalBroker broker,
            LiveConfig config,
            Clock clock) {
        denials = new RateLimitedLog(LOG, Level.WARN, clock);
        this.transactions = transactions;
        this.coordinators = coordinators;
        this.post = post;
        this.broker = broker;
        this.config = config;
    }

    @Override
    public CompletionStage<Map<TopicPartition, Errors>> check(
            String transactionalId,
            long producerId,
            short producerEpoch,
            Set<TopicPartition> partitions,
            boolean joins) {
        if (!joins && !config.current().txn().partitionVerificationEnable()) {
            return completedFuture(Maps.toMap(partitions, partition -> Errors.NONE));
        }
        long startNanos = System.nanoTime();
        return ask(transactionalId, new Producer(producerId, producerEpoch), partitions, joins)
                .whenComplete((errors, failure) -> nanos.record(System.nanoTime() - startNanos))
                .thenApply(errors -> Maps.toMap(partitions, partition -> {
                    Errors error = errors.getOrDefault(partition, Errors.NETWORK_EXCEPTION);
                    failures.add(error == Errors.NONE ? 0 : 1);
                    if (error == Errors.NONE) {
                        owners.put(producerId, transactionalId);
                    } else if (error == Errors.CLUSTER_AUTHORIZATION_FAILED) {
                        denials.log(
                                "Cannot confirm the transaction of {}, whose producer has to try again: {}",
                                UserText.quote(transactionalId),
                                BrokerDenial.explain(error));
                    }
                    return VERDICTS.contains(error) ? error : Errors.COORDINATOR_NOT_AVAILABLE;
                }));
    }

    @Override
    public boolean belongsToAnother(String transactionalId, long producerId) {
        String owner = owners.getIfPresent(producerId);
        return owner != null && !owner.equals(transactionalId);
    }

    private CompletionStage<Map<TopicPartition, Errors>> ask(
            String id, Producer sender, Set<TopicPartition> partitions, boolean joins) {
        int leader = coordinators.brokerOf(FindCoordinatorRequest.CoordinatorType.TRANSACTION, id);
        if (leader == broker.id() || !Transactions.isValidId(id)) {
            return transactions.check(id, sender, partitions, joins);
        }
        if (leader == PartitionImage.NO_LEADER) {
            return completedFuture(Map.of());
        }
        CompletableFuture<Map<TopicPartition, Errors>> answer = new CompletableFuture<>();
        post.send(leader, new CheckFormat.Item(id, sender, partitions, joins, answer::complete));
        return answer;
    }
}
