package io.klamm.benchmarks.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process that the race started, and the file that takes its output. */
public record Child(String name, Process process, Path log) {
    private static final int TAIL_CHARS = 3_000;

    public long pid() {
        return process.pid();
    }

    /** As {@code kill -9} does, also to what it has started. Returns once it is gone. */
    public void kill() {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    public void requireAlive() {
        if (!process.isAlive()) {
            throw new IllegalStateException(name + " exited with status " + process.exitValue() + ": " + tail());
        }
    }

    /** Waits until it has ended well, and returns its output. */
    public String finish(int seconds) {
        process.onExit().completeOnTimeout(process, seconds, SECONDS).join();
        if (process.isAlive()) {
            kill();
            throw new IllegalStateException(name + " did not end within " + seconds + " s: " + tail());
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException(name + " failed: " + tail());
        }
        return output();
    }

    public String tail() {
        String output = output();
        return output.substring(Math.max(0, output.length() - TAIL_CHARS));
    }

    private String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
