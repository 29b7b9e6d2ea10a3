package io.klamm.txn.post;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.klamm.core.api.TxnMarker;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.Markers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A partition that the coordinator's image lacks may be gone, or only newer than that image. */
class MarkerRoundsTest {
    private static final TopicPartition PARTITION = new TopicPartition("orders", 0);

    private final Images images = mock();
    private final CompletableFuture<ClusterImage> freshImage = new CompletableFuture<>();
    private final List<TopicPartition> marked = new ArrayList<>();
    private final Deque<Runnable> chores = new ArrayDeque<>();
    private boolean done;

    @BeforeEach
    void sendWhileTheImageLacksTheTopic() {
        when(images.current()).thenReturn(ClusterImage.EMPTY);
        Scheduler scheduler = mock();
        when(scheduler.choreAfter(anyLong(), any())).then(call -> {
            chores.add(call.getArgument(1));
            return null;
        });
        Markers local = (partition, marker) -> {
            marked.add(partition);
            return completedFuture(Errors.NONE);
        };
        new MarkerRounds(local, mock(), images, () -> freshImage, mock(), scheduler, mock())
                .send(new TxnMarker(7, (short) 1, true, 3, true), Set.of(PARTITION), () -> true, () -> done = true);
    }

    @Test
    void aTopicThatTheImageHasNotShownYetGetsItsMarker() {
        assertThat(done).isFalse();

        PartitionImage ledHere = new PartitionImage(0, Assignment.of(List.of(0)), 0, 0, Candidates.NONE, 0);
        ClusterImage image = ClusterImage.EMPTY.withTopic(
                new TopicImage(PARTITION.topic(), Uuid.randomUuid(), List.of(ledHere), Map.of(), Map.of()));
        when(images.current()).thenReturn(image);
        freshImage.complete(image);
        chores.remove().run();

        assertThat(marked).containsExactly(PARTITION);
        assertThat(done).isTrue();
    }

    @Test
    void aTopicThatAFreshImageLacksTooNeedsNone() {
        freshImage.complete(ClusterImage.EMPTY);

        assertThat(marked).isEmpty();
        assertThat(done).isTrue();
    }
}
