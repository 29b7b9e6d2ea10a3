package io.klamm.log;

import io.klamm.config.TopicConfig;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** The logs in this broker's log dirs, from {@code Stage.LOGS} on. One thread calls it, and it may block. */
public interface Logs {
    /**
     * The replica folders that nobody has opened, each with its topic id, if it has one. Their topic's settings are
     * unknown, so neither retention nor compaction touches them.
     */
    Map<TopicPartition, Optional<Uuid>> unopened();

    /**
     * Opens the partition's folder, or makes one. A folder without a topic id adopts this one; a folder with another id
     * must be deleted or set aside first. A log that cannot be had is returned all the same, and answers everything
     * with {@code KAFKA_STORAGE_ERROR}.
     */
    Log open(TopicIdPartition partition, TopicConfig config);

    /** Whether no log dir has failed, so that a replica without a folder has none. */
    boolean areAllDirsOnline();

    /**
     * Says that every replica which this broker may have held before has been opened. Until then, one without a folder
     * is not made anew while a log dir is offline, since it may be there.
     */
    void bootEnded();

    /** Closes the log if it is open, renames its folder at once, and removes that after the topic's delay. */
    void delete(TopicPartition partition);

    /** Closes the log if it is open, and renames its folder so that it is neither served nor ever removed. */
    void setAside(TopicPartition partition);
}
