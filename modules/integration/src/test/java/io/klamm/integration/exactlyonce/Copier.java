package io.klamm.integration.exactlyonce;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.fixture.TestProgram;
import java.io.IOException;

/** The successive processes of one {@link CopyLoop}, which share a transactional id. */
final class Copier implements AutoCloseable {
    final String transactionalId;
    private final Command command;
    private final StringBuilder earlierJournals = new StringBuilder();
    private RunningCommand running;

    Copier(String kafkaVersion, String servers, String transactionalId, String groupProtocol) throws Exception {
        this.transactionalId = transactionalId;
        command = TestProgram.on(kafkaVersion, CopyLoop.class).and(servers, transactionalId, groupProtocol);
        running = command.start();
    }

    /** kill -9. */
    void killAndStartAgain() throws IOException {
        earlierJournals.append(running.kill().out());
        running.close();
        running = command.start();
    }

    String journal() {
        assertThat(running.process().isAlive()).as("%s runs", transactionalId).isTrue();
        return earlierJournals + running.out();
    }

    boolean isCommitting() {
        return Streams.findLast(running.out().lines()).orElse("").startsWith(CopyLoop.COMMITTING);
    }

    long commits() {
        return journal()
                .lines()
                .filter(line -> line.startsWith(CopyLoop.COMMITTED))
                .count();
    }

    @Override
    public void close() throws IOException {
        running.close();
    }
}
