package io.klamm.cli.start;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The file that a start script makes for {@code -daemon}. The script returns once it is gone. */
public final class DaemonMarker {
    @Option(names = "--daemon-marker", hidden = true)
    private @Nullable Path file;

    public DaemonMarker() {}

    public boolean isGiven() {
        return file != null;
    }

    /** Lets the start script return. */
    public void release() {
        if (file != null) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
