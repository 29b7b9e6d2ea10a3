package io.klamm.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    private final List<String> events = new ArrayList<>();

    @Test
    void servicesStartByStageAndStopInReverse() {
        Lifecycle lifecycle = new Lifecycle(Set.of(service(Stage.SERVE, false), service(Stage.LOGS, false)));

        lifecycle.start();
        lifecycle.stop();
        lifecycle.stop();

        assertThat(events).containsExactly("start LOGS", "start SERVE", "stop SERVE", "stop LOGS");
    }

    @Test
    void failedStartStopsWhatHasStartedAndKeepsItsSentence() {
        Lifecycle lifecycle = new Lifecycle(
                Set.of(service(Stage.THREADS, false), service(Stage.BIND, true), service(Stage.SERVE, false)));

        assertThatThrownBy(lifecycle::start).isInstanceOf(BootException.class).hasMessage("Port 1 is taken.");
        assertThat(events).containsExactly("start THREADS", "start BIND", "stop BIND", "stop THREADS");
    }

    private Service service(Stage stage, boolean fails) {
        return new Service() {
            @Override
            public Stage stage() {
                return stage;
            }

            @Override
            public void start() {
                events.add("start " + stage);
                if (fails) {
                    throw new BootException("Port 1 is taken.");
                }
            }

            @Override
            public void stop() {
                events.add("stop " + stage);
            }
        };
    }
}
