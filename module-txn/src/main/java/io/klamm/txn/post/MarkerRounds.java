package io.klamm.txn.post;

import io.klamm.core.api.TxnMarker;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.BrokerDenial;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.FreshImages;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.Markers;
import io.klamm.txn.state.MarkerSender;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Writes each marker here or sends it to its partition's leader, again and again until it is committed. */
public final class MarkerRounds implements MarkerSender {
    private static final Logger LOG = LoggerFactory.getLogger(MarkerRounds.class);
    private static final long FIRST_PAUSE_MS = 10;
    private static final long LONGEST_PAUSE_MS = 500;

    private final Markers local;
    private final Post post;
    private final Images images;
    private final FreshImages freshImages;
    private final LocalBroker broker;
    private final Scheduler scheduler;
    private final RateLimitedLog failures;

    @Inject
    MarkerRounds(
            Markers local,
            Post post,
            Images images,
            FreshImages freshImages,
            LocalBroker broker,
            Scheduler scheduler,
            Clock clock) {
        this.local = local;
        this.post = post;
        this.images = images;
        this.freshImages = freshImages;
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
            PartitionImage state = stateIn(images.current());
            if (state == null) {
                // A broker that has just become the coordinator may not have heard of a new topic or partition yet.
                freshImages
                        .next()
                        .thenAccept(image -> answered(
                                stateIn(image) == null ? Errors.NONE : Errors.UNKNOWN_TOPIC_OR_PARTITION, pauseMs));
            } else if (state.leader() == broker.id()) {
                local.write(partition, marker)
                        .exceptionally(failure -> Errors.UNKNOWN_SERVER_ERROR)
                        .thenAccept(error -> answered(error, pauseMs));
            } else if (state.leader() == PartitionImage.NO_LEADER) {
                answered(Errors.LEADER_NOT_AVAILABLE, pauseMs);
            } else {
                post.send(state.leader(), new MarkerFormat.Item(marker, partition, error -> answered(error, pauseMs)));
            }
        }

        private @Nullable PartitionImage stateIn(ClusterImage image) {
            TopicImage topic = image.topic(partition.topic());
            return topic == null ? null : topic.partition(partition.partition());
        }

        /** A partition that has seen a later epoch has had this marker, or one that took its place. */
        private void answered(Errors error, long pauseMs) {
            if (error == Errors.NONE || error == Errors.INVALID_PRODUCER_EPOCH) {
                done.run();
                return;
            }
            if (pauseMs == LONGEST_PAUSE_MS) {
                failures.log(
                        "Cannot end the transaction of producer {} in {}, and trying again: {}",
                        marker.producerId(),
                        partition,
                        BrokerDenial.explain(error));
            }
            scheduler.choreAfter(pauseMs, () -> attempt(Math.min(2 * pauseMs, LONGEST_PAUSE_MS)));
        }
    }
}
