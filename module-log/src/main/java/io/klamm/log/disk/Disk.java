package io.klamm.log.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Every operation that changes a log dir, so that tests can make a disk fail, fill up or lose power. */
public interface Disk {
    FileChannel open(Path file, OpenOption... options) throws IOException;

    void createFolder(Path folder) throws IOException;

    /** Atomically, replacing a file that is in the way. */
    void rename(Path from, Path to) throws IOException;

    /** Does nothing if there is no such file. */
    void delete(Path file) throws IOException;

    /** Makes the folder's list of names durable. */
    void syncFolder(Path folder) throws IOException;

    /** Makes a file's content durable. */
    default void sync(Path file) throws IOException {
        try (FileChannel channel = open(file, WRITE)) {
            channel.force(false);
        }
    }

    /** Replaces a file's content, so that the end of the process leaves the old or the new. A power loss may not. */
    default void replace(Path file, ByteBuffer content) throws IOException {
        rename(writeDraft(file, content, false), file);
    }

    /** As {@link #replace}, and a power loss too leaves the old or the new. The new is sure once the folder is synced. */
    default void replaceSynced(Path file, ByteBuffer content) throws IOException {
        rename(writeDraft(file, content, true), file);
    }

    default void deleteFolder(Path folder) throws IOException {
        for (Path entry : list(folder)) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                deleteFolder(entry);
            } else {
                delete(entry);
            }
        }
        delete(folder);
    }

    /** In the order of their names. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (UncheckedIOException e) {
            throw new IOException("Cannot list " + folder, e);
        }
    }

    private Path writeDraft(Path file, ByteBuffer content, boolean synced) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".tmp");
        try (FileChannel channel = open(draft, CREATE, WRITE, TRUNCATE_EXISTING)) {
            while (content.hasRemaining()) {
                channel.write(content);
            }
            if (synced) {
                channel.force(false);
            }
        }
        return draft;
    }
}
