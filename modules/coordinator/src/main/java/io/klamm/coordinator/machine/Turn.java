package io.klamm.coordinator.machine;

import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.protocol.Errors;

/** All that an operation sees of the world, and all that it can do to it, while it has the shard's thread. */
public interface Turn<R> {
    /** For deadlines. It never goes back, and stands still during a turn. */
    long nowMs();

    /** For timestamps that are stored. It stands still during a turn. */
    long wallMs();

    /**
     * Appends {@code records} as one batch, and replays them before it returns. Replies wait until they are committed;
     * if that fails, the replies are refused and the state is rebuilt from the log.
     *
     * @return {@code NONE}, or why nothing was written or replayed: {@code MESSAGE_TOO_LARGE}, {@code NOT_COORDINATOR}
     *     or {@code COORDINATOR_NOT_AVAILABLE}
     */
    Errors write(List<R> records);

    /** Like {@link #write}, but replies do not wait for other replicas, so a new leader may lack the records. */
    Errors writeUnreplicated(List<R> records);

    /** Appends {@code records} inside a producer's transaction. Besides the errors of {@link #write}, the producer may be fenced. */
    Staging stage(long producerId, short producerEpoch, List<R> records);

    /** Like {@link #write}, in as many batches as it takes. After an error, the first records may stand written. */
    default Errors writeInParts(List<R> records) {
        Errors error = write(records);
        if (error != Errors.MESSAGE_TOO_LARGE || records.size() == 1) {
            return error;
        }
        int half = records.size() / 2;
        error = writeInParts(records.subList(0, half));
        return error == Errors.NONE ? writeInParts(records.subList(half, records.size())) : error;
    }

    /** Rings {@code alarm} once, when {@link #nowMs} reaches {@code atMs}, unless it is already set to ring sooner. */
    void wakeBy(Alarm<R> alarm, long atMs);

    void cancel(Alarm<R> alarm);

    /** The leader epoch of the partition, by which this coordinator is told from earlier ones. */
    int epoch();

    /** Runs {@code action} once all that is written by the end of this turn is committed, or else never. */
    void afterCommit(Runnable action);

    /** Lets any thread ask for a turn of this very state, which it gets unless the state has been thrown away. */
    Consumer<Alarm<R>> mailbox();
}
