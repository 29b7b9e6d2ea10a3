package io.klamm.log.partition;

import io.klamm.log.disk.DirHealth;
import io.klamm.log.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;

/** What a log needs of the log dir that holds it. Any thread may call it. */
public interface Home {
    Path path();

    Disk disk();

    DirHealth health();

    DirCounts counts();

    /** Removes a file or folder after {@code delayMs}, or sooner if the disk is full. */
    void removeLater(Path doomed, long delayMs);

    /** Runs slow work on a background thread. */
    void inBackground(Runnable work);

    /** Writes the checkpoints of the dir's logs durably. Call it with no log's lock held. */
    void checkpoint() throws IOException;

    void checkpointSoon();
}
