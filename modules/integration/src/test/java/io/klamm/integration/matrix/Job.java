package io.klamm.integration.matrix;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Load.Placed;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one client is to carry in a round, and all that it has started for that. Its cells differ only in the codec. */
final class Job implements AutoCloseable {
    static final String TOPIC_PREFIX = "cell";

    final Site site;
    final List<Cell> cells;
    final String group;
    final Path folder = Files.createTempDirectory("klamm-job-");
    final Belongings belongings = new Belongings();

    /** By topic. Only producers and consumers in this JVM report these. */
    final ListMultimap<String, Placed> acknowledged = Multimaps.synchronizedListMultimap(ArrayListMultimap.create());

    final ListMultimap<String, Placed> consumed = Multimaps.synchronizedListMultimap(ArrayListMultimap.create());
    final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    private final List<RunningCommand> programs = new ArrayList<>();

    Job(Site site, List<Cell> cells) throws IOException {
        this.site = site;
        this.cells = cells;
        group = cells.get(0).topic() + "-readers";
        belongings.add(() -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
    }

    /** The plain listeners. */
    String servers() {
        return site.cluster().clients().bootstrapServers();
    }

    List<String> topics() {
        return cells.stream().map(Cell::topic).toList();
    }

    /** Each as {@code topic=codec}. */
    String[] codecsByTopic() {
        return cells.stream()
                .map(cell -> cell.topic() + "=" + cell.codec().setting())
                .toArray(String[]::new);
    }

    /** The program must run until the job is closed. */
    RunningCommand start(Command program) throws IOException {
        RunningCommand running = belongings.add(program.fed().start());
        programs.add(running);
        return running;
    }

    /** Like {@link Await#until}, but it fails at once when the client has failed. */
    void await(String what, Callable<Boolean> condition) {
        Await.until(what + " of " + Cell.label(cells.get(0).client()), () -> {
            if (!failures.isEmpty()) {
                throw new AssertionError("The client failed: " + failures.peek(), failures.peek());
            }
            for (RunningCommand program : programs) {
                if (!program.process().isAlive()) {
                    throw new AssertionError(
                            "The client ended with code " + program.process().exitValue() + ":\n" + program.err());
                }
            }
            return condition.call();
        });
    }

    void keepLogs(Path into) throws IOException {
        for (int i = 0; i < programs.size(); i++) {
            Files.writeString(
                    into.resolve(Cell.label(cells.get(0).client()) + "-" + i + ".log"),
                    programs.get(i).err() + programs.get(i).out());
        }
    }

    @Override
    public void close() {
        belongings.close();
    }
}
