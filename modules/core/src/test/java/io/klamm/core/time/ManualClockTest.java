package io.klamm.core.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualClockTest {
    private final ManualClock clock = new ManualClock(1_000);
    private final List<Long> ranAtMs = new ArrayList<>();

    @Test
    void tasksRunInOrderAndSeeTheirOwnTime() {
        clock.after(30, this::noteTime);
        clock.after(10, this::noteTime);
        clock.after(20, this::noteTime).cancel();
        clock.after(31, this::noteTime);

        clock.advance(Duration.ofMillis(30));

        assertThat(ranAtMs).containsExactly(1_010L, 1_030L);
    }

    @Test
    void repeatingChoreOutlivesItsFailureAndEndsWhenCancelled() {
        Scheduler.Cancellable chore = clock.choreEvery(10, () -> {
            noteTime();
            if (ranAtMs.size() == 1) {
                throw new IllegalStateException("first run");
            }
        });

        assertThatThrownBy(() -> clock.advance(Duration.ofMillis(10))).hasMessage("first run");
        clock.advance(Duration.ofMillis(20));
        chore.cancel();
        clock.advance(Duration.ofMillis(100));

        assertThat(ranAtMs).containsExactly(1_010L, 1_020L, 1_030L);
    }

    private void noteTime() {
        ranAtMs.add(clock.wallMs());
    }
}
