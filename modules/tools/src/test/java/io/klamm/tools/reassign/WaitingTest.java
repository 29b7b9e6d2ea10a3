package io.klamm.tools.reassign;

import static io.klamm.tools.reassign.Status.State.COMPLETED;
import static io.klamm.tools.reassign.Status.State.DIFFERENT;
import static io.klamm.tools.reassign.Status.State.IN_PROGRESS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private final List<String> shown = new ArrayList<>();
    private long nowMs;

    @Test
    void aPlanThatIsInPlaceCostsNoPause() throws Exception {
        assertThat(endOf(ms -> COMPLETED)).isEqualTo(COMPLETED);
        assertThat(nowMs).isZero();
    }

    @Test
    void aBrokerThatIsSecondsBehindDoesNotFailAQuickMove() throws Exception {
        assertThat(endOf(ms -> ms < 4_000 ? DIFFERENT : COMPLETED)).isEqualTo(COMPLETED);
        assertThat(shown)
                .containsExactly(
                        "Progress: 0 of 1 partitions are in place.", "Progress: 1 of 1 partitions are in place.");
    }

    @Test
    void aDifferenceThatLastsEndsTheWait() throws Exception {
        assertThat(endOf(ms -> ms < 60_000 ? IN_PROGRESS : DIFFERENT)).isEqualTo(DIFFERENT);
        assertThat(nowMs).isBetween(60_000 + Waiting.PATIENCE_WITH_A_DIFFERENCE_MS, 70_000L);
    }

    private Status.State endOf(LongFunction<Status.State> stateAt) throws Exception {
        Status end = Waiting.untilTheEnd(() -> status(stateAt.apply(nowMs)), shown::add, ms -> nowMs += ms);
        return end.partitions().get(0).state();
    }

    private static Status status(Status.State state) {
        List<Integer> replicas = List.of(state == COMPLETED ? 2 : 1);
        return new Status(
                List.of(new Status.OfPartition(new TopicPartition("orders", 0), state, replicas, List.of(2))),
                List.of(),
                state != IN_PROGRESS,
                null);
    }
}
