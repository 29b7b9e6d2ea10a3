package io.klamm.txn.state;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * All that is stored of one transactional id. Its times are wall-clock times.
 *
 * @param producer who may act; while the transaction is ending, whom its markers name
 * @param former who asked for the step to {@code producer}, and may ask again if the reply was lost
 * @param nextId -1, unless the epochs have run out and this id takes over once the markers are written
 * @param newEpoch whether the markers have an epoch above that of the transaction's records
 */
public record Txn(
        Producer producer,
        Producer former,
        long nextId,
        boolean newEpoch,
        int timeoutMs,
        Phase phase,
        Set<TopicPartition> partitions,
        long updatedMs,
        long startedMs) {
    public static final long NOT_STARTED = -1;
    public static final long NO_ID = -1;

    public Txn {
        partitions = ImmutableSet.copyOf(partitions);
    }

    static Txn fresh(Producer producer, Producer former, int timeoutMs, long wallMs) {
        return new Txn(producer, former, NO_ID, false, timeoutMs, Phase.EMPTY, Set.of(), wallMs, NOT_STARTED);
    }

    Txn adding(Set<TopicPartition> more, long wallMs) {
        long since = phase == Phase.ONGOING ? startedMs : wallMs;
        return new Txn(
                producer,
                Producer.NONE,
                NO_ID,
                false,
                timeoutMs,
                Phase.ONGOING,
                Sets.union(partitions, more),
                wallMs,
                since);
    }

    /** Decided, under the same epoch. */
    Txn ending(boolean commit, long wallMs) {
        return new Txn(
                producer,
                Producer.NONE,
                NO_ID,
                false,
                timeoutMs,
                commit ? Phase.PREPARE_COMMIT : Phase.PREPARE_ABORT,
                partitions,
                wallMs,
                startedMs);
    }

    /** Of one that is {@link #ending}: under the next epoch, which fences whatever the present one still sends. */
    Txn fencing(Producer mayAskAgain, long takingOver) {
        Producer next = producer.bumped();
        return new Txn(
                next,
                mayAskAgain,
                takingOver,
                !next.equals(producer),
                timeoutMs,
                phase,
                partitions,
                updatedMs,
                startedMs);
    }

    Txn completed(long wallMs) {
        return new Txn(
                successor(),
                former,
                NO_ID,
                false,
                timeoutMs,
                phase.commits() ? Phase.COMPLETE_COMMIT : Phase.COMPLETE_ABORT,
                Set.of(),
                wallMs,
                startedMs);
    }

    /** Who begins the next transaction. */
    Producer successor() {
        return nextId == NO_ID ? producer : new Producer(nextId, (short) 0);
    }
}
