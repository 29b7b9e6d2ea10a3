package io.klamm.integration.matrix;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Closes what it was given, the latest first. One thread owns it. */
final class Belongings implements AutoCloseable {
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();

    <T extends AutoCloseable> T add(T closeable) {
        owned.push(closeable);
        return closeable;
    }

    @Override
    public void close() {
        List<Exception> failures = new ArrayList<>();
        while (!owned.isEmpty()) {
            try {
                owned.pop().close();
            } catch (Exception failure) {
                failures.add(failure);
            }
        }
        if (!failures.isEmpty()) {
            throw new IllegalStateException("Not everything could be closed: " + failures, failures.get(0));
        }
    }
}
