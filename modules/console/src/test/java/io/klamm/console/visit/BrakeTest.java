package io.klamm.console.visit;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class BrakeTest {
    private static final long MINUTE_MS = 60_000;

    private final Brake brake = new Brake(2, Duration.ofSeconds(30));

    private void logIn(long nowMs) {
        brake.attempt("alice", nowMs);
        brake.forgive("alice", nowMs);
    }

    @Test
    void rightLoginStartsNoNewWaitAndClearsNoWrongOne() {
        brake.attempt("alice", 0);
        brake.attempt("alice", 0);
        logIn(1_000);

        brake.attempt("alice", 1_001);

        assertThatThrownBy(() -> brake.attempt("alice", 1_002)).hasMessageContaining("in 2 s");
    }

    @Test
    void wrongLoginsAreForgottenAlthoughRightOnesGoOn() {
        brake.attempt("alice", 0);
        brake.attempt("alice", 0);
        logIn(10 * MINUTE_MS);

        brake.attempt("alice", 20 * MINUTE_MS);

        assertThatCode(() -> logIn(20 * MINUTE_MS)).doesNotThrowAnyException();
    }

    @Test
    void wrongLoginDuringARightOneKeepsItsTime() {
        brake.attempt("alice", 0);
        brake.attempt("alice", 100);
        brake.attempt("alice", 5_000);
        brake.forgive("alice", 100);

        assertThatThrownBy(() -> brake.attempt("alice", 5_999)).hasMessageContaining("in 1 s");
    }
}
