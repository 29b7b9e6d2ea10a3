package io.klamm.coordinator.machine;

import java.util.List;

/**
 * The state of one partition of a coordinator's topic. An instance serves one spell of leadership: it is replayed into,
 * loaded, operated on and closed, all on its shard's thread.
 *
 * @param <R> the records that it is made from
 */
public interface StateMachine<R> {
    /** Applies one record, whether it was read from the log or has just been written to it. */
    void replay(R record);

    /** A record is in an open transaction, and is replayed if that commits. */
    default void staged(R record) {}

    /** A record that was {@link #staged} is replayed, aborted, or outdated by a later one. */
    default void unstaged(R record) {}

    /** A marker has just ended the transaction of {@code records}, outside any operation. */
    default void ended(List<R> records, Turn<R> turn) {}

    /** The whole log is replayed, and operations come next. */
    void loaded(Turn<R> turn);

    /** The state is thrown away, loaded or not. Its alarms are cancelled and its open replies refused for it. */
    void close();
}
