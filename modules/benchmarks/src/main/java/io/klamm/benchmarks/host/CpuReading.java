package io.klamm.benchmarks.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CPU time that some processes have used so far, from Linux's {@code /proc}. */
public final class CpuReading {
    /** The unit of the times in a {@code stat} file. */
    static final double TICK_SECONDS = 0.01;

    private static final Pattern JIT_THREAD = Pattern.compile("C[12] CompilerThre");

    /** User and system time, and the part of it that the JIT's threads took. */
    public record Usage(double seconds, double jitSeconds) {}

    private record Task(long nanos, boolean isJit) {}

    private final Map<Path, Task> tasks = new HashMap<>();
    private final int processes;
    private double wholeSeconds;

    public CpuReading(List<Long> pids) throws IOException {
        processes = pids.size();
        for (long pid : pids) {
            wholeSeconds += Proc.cpuSeconds(pid);
            try (Stream<Path> folders = Files.list(Path.of("/proc/" + pid + "/task"))) {
                folders.forEach(this::readTask);
            }
        }
    }

    private void readTask(Path folder) {
        try {
            String schedule = Files.readString(folder.resolve("schedstat"));
            boolean isJit = JIT_THREAD
                    .matcher(Files.readString(folder.resolve("comm"), StandardCharsets.ISO_8859_1))
                    .lookingAt();
            tasks.put(folder, new Task(Long.parseLong(schedule.substring(0, schedule.indexOf(' '))), isJit));
        } catch (IOException e) {
            // The thread has just ended, and its time is in the process's total.
        }
    }

    /**
     * The threads' clocks count nanoseconds, but vanish with their threads. A process's total forgets nothing, but may
     * be two ticks off. So each gives a lower bound, and the higher one is taken.
     */
    public Usage since(CpuReading earlier) {
        double seconds = 0;
        double jitSeconds = 0;
        for (Map.Entry<Path, Task> task : tasks.entrySet()) {
            Task before = earlier.tasks.get(task.getKey());
            double used = (task.getValue().nanos() - (before == null ? 0 : before.nanos())) / 1e9;
            seconds += used;
            jitSeconds += task.getValue().isJit() ? used : 0;
        }
        double atLeast = wholeSeconds - earlier.wholeSeconds - 2 * TICK_SECONDS * processes;
        return new Usage(Math.max(seconds, atLeast), jitSeconds);
    }
}
