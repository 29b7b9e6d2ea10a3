package io.klamm.broker.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Guice;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Lifecycle;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SupervisorTest {
    private interface Start {
        void run() throws Exception;
    }

    private final Supervisor supervisor = new Supervisor();
    private final List<Thread> stoppedOn = new CopyOnWriteArrayList<>();

    @Test
    void secondStopDoesNothing() {
        supervisor.boot(lifecycle(() -> {}));
        assertThat(supervisor.stopped()).isNotDone();

        supervisor.stop();
        supervisor.stop();

        assertThat(stoppedOn).hasSize(1);
        assertThat(supervisor.stopped()).isCompleted();
    }

    @Test
    void failedBootStopsWhatItStarted() {
        BootException cause = new BootException("The port is taken.");

        assertThatThrownBy(() -> supervisor.boot(lifecycle(() -> {
                    throw cause;
                })))
                .isSameAs(cause);

        assertThat(stoppedOn).hasSize(1);
        assertThat(supervisor.stopped()).isCompletedExceptionally();
    }

    @Test
    void stopCutsShortABootThatWaits() {
        CompletableFuture<Void> waiting = new CompletableFuture<>();
        CompletableFuture<Void> stop = waiting.thenRunAsync(supervisor::stop);

        assertThatThrownBy(() -> supervisor.boot(lifecycle(() -> {
                    waiting.complete(null);
                    new CountDownLatch(1).await();
                })))
                .hasMessage("The broker was stopped before it had started.");

        assertThat(Thread.interrupted()).isFalse();
        stop.join();
        assertThat(stoppedOn).hasSize(1);
        assertThat(supervisor.stopped()).isCompleted();
    }

    @Test
    void brokerThatWasStoppedNeverBoots() {
        supervisor.stop();

        assertThatThrownBy(() -> supervisor.boot(lifecycle(() -> {}))).isInstanceOf(BootException.class);
        assertThat(stoppedOn).isEmpty();
    }

    @Test
    void fatalErrorStopsTheBrokerOnAnotherThreadAndTheFirstOneIsTheCause() {
        supervisor.boot(lifecycle(() -> {}));

        supervisor.report("Every log dir has failed.", new IOException("disk"));
        supervisor.report("A consequence.", new IOException("later"));

        assertThatThrownBy(supervisor.stopped().toCompletableFuture()::join)
                .cause()
                .hasMessage("Every log dir has failed.");
        assertThat(stoppedOn).singleElement().isNotSameAs(Thread.currentThread());
    }

    @Test
    void fatalErrorDuringTheBootFailsIt() {
        Lifecycle lifecycle = lifecycle(() -> supervisor.report("ZooKeeper refuses us.", new IOException("NoAuth")));

        assertThatThrownBy(() -> supervisor.boot(lifecycle))
                .isInstanceOf(BootException.class)
                .hasMessage("ZooKeeper refuses us.");
        assertThat(stoppedOn).hasSize(1);
    }

    private Lifecycle lifecycle(Start start) {
        Service service = new Service() {
            @Override
            public Stage stage() {
                return Stage.SERVE;
            }

            @Override
            public void start() throws Exception {
                start.run();
            }

            @Override
            public void stop() {
                stoppedOn.add(Thread.currentThread());
            }
        };
        return Guice.createInjector(binder -> Multibinder.newSetBinder(binder, Service.class)
                        .addBinding()
                        .toProvider(() -> service))
                .getInstance(Lifecycle.class);
    }
}
