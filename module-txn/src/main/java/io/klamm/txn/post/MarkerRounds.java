package io.klamm.txn.post;

import io.klamm.core.security.BrokerDenial;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import io.klamm.core.time.Clock;
import org.apache.kafka.common.protocol.Errors;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import org.slf4j.event.Level;
import io.klamm.core.identity.LocalBroker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import io.klamm.txn.state.MarkerSender;
import io.klamm.replica.Markers;
import io.klamm.metadata.PartitionImage;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Scheduler;
import java.util.Set;
import io.klamm.metadata.TopicImage;
import org.apache.kafka.common.TopicPartition;
import io.klamm.core.api.TxnMarker;
/** Writes each marker here or sends it to its partition's leader, again and again until it is committed. */
public final class MarkerRounds implements MarkerSender {
    private static final Logger LOG = LoggerFactory.getLogger(MarkerRounds.class);
    private static final long FIRST_PAUSE_MS = 10;
    private static final long LONGEST_PAUSE_MS = 500;

    private final Markers local;
    private final Post post;
    private final Images images;
    private final LocalBroker broker;
    private final Scheduler scheduler;
    private final RateLimitedLog failures;

    @Inject
    MarkerRounds(Markers local, Post post, Images images, LocalBroker broker, Scheduler scheduler, Clock clock) {
        this.local = local;
        this.post = post;
        this.images = images;
        this.broker = broker;
        this.scheduler = scheduler;
        failures = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public void send(TxnMarker marker, Set<TopicPartition> partitions, BooleanSupplier wanted, Runnable done) {
        AtomicInteger left = new AtomicInteger(partitions.size() + 1);
        Runnable countDown = () -> {
            if (left.decrementAndGet() == 0) {
                done.run();
            }
        };
        partitions.forEach(partition -> new Round(marker, partition, wanted, countDown).attempt(FIRST_PAUSE_MS));
        countDown.run();
    }

    private final class Round {
        private final TxnMarker marker;
        private final TopicPartition partition;
        private final BooleanSupplier wanted;
        private final Runnable done;

        Round(TxnMarker marker, TopicPartition partition, BooleanSupplier wanted, Runnable done) {
            this.marker = marker;
            this.partition = partition;
            this.wanted = wanted;
            this.done = done;
        }

        void attempt(long pauseMs) {
            if (!wanted.getAsBoolean()) {
                return;
            }
            TopicImage topic = images.current().topic(partition.topic());
            PartitionImage state = topic == null ? null : topic.partition(partition.partition());
            if (state == null) {
                done.run();
            } else if (state.leader() == broker.id()) {
                local.write(partition, marker).exceptionally(failure -> Errors.UNKNOWN_SERVER_ERROR).thenAccept(error -> answered(error, pauseMs));
            } else if (state.leader() == PartitionImage.NO_LEADER) {
                answered(Errors.LEADER_NOT_AVAILABLE, pauseMs);
            } else {
                post.send(state.leader(), new MarkerFormat.Item(marker, partition, error -> answered(error, pauseMs)));
            }
        }

        /** A partition that has seen a later epoch has had this marker, or one that took its place. */
        private void answered(Errors error, long pauseMs) {
            if (error == Errors.NONE || error == Errors.INVALID_PRODUCER_EPOCH) {
                done.run();
                return;
            }
            if (pauseMs == LONGEST_PAUSE_MS) {
                failures.log("Cannot end the transaction of producer {} in {}, and trying again: {}", marker.producerId(), partition, BrokerDenial.explain(error));
            }
            scheduler.choreAfter(pauseMs, () -> attempt(Math.min(2 * pauseMs, LONGEST_PAUSE_MS)));
        }
    }
}
