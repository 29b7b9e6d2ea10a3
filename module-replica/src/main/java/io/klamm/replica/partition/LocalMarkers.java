package io.klamm.replica.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.TxnMarker;
import io.klamm.core.time.IoThreads;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.replica.LeaderLog;
import io.klamm.replica.Leaderships;
import io.klamm.replica.Markers;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;

/** Appends markers. One for a coordinator's partition goes through that coordinator, whose state it changes. */
public final class LocalMarkers implements Markers {
    /** The transaction's coordinator sends it again after this. */
    private static final long COMMIT_TIMEOUT_MS = 10_000;

    private final Partitions partitions;
    private final LeadershipWatchers coordinators;
    private final IoThreads ioThreads;

    @Inject
    LocalMarkers(Partitions partitions, LeadershipWatchers coordinators, IoThreads ioThreads) {
        this.partitions = partitions;
        this.coordinators = coordinators;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<Errors> write(TopicPartition name, TxnMarker marker) {
        TopicRef topic = TopicRef.named(name.topic());
        Partition partition = partitions.find(topic, name.partition());
        if (partition == null) {
            return completedFuture(partitions.whyMissing(topic, name.partition()));
        }
        Leading leading = partition.leading();
        if (leading == null) {
            return completedFuture(partition.checkLeader(null, Partition.NO_EPOCH));
        }
        Leaderships.Listener coordinator = coordinators.of(name.topic());
        if (coordinator != null) {
            return coordinator.endTransaction(name.partition(), marker);
        }
        EpochLog log = new EpochLog(partition, leading);
        AppendResult result = leading.appendMarker(marker, Blocking.FORBIDDEN);
        if (!(result instanceof AppendResult.WouldBlock)) {
            return log.outcomeOf(result, COMMIT_TIMEOUT_MS).committed();
        }
        return CompletableFuture.supplyAsync(
                        () -> log.appendMarker(marker, COMMIT_TIMEOUT_MS),
                        task -> ioThreads.execute(partition.log().dir(), task))
                .thenCompose(LeaderLog.Appended::committed);
    }
}
