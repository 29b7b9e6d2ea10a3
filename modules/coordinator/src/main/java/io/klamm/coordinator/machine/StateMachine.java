package io.klamm.coordinator.machine;

/**
 * The state of one partition of a coordinator's topic. An instance serves one spell of leadership: it is replayed into,
 * loaded, operated on and closed, all on its shard's thread.
 *
 * @param <R> the records that it is made from
 */
public interface StateMachine<R> {
    /** Applies one record, whether it was read from the log or has just been written to it. */
    void replay(R record);

    /** The whole log is replayed, and operations come next. */
    void loaded(Turn<R> turn);

    /** The state is thrown away, loaded or not. Its alarms are cancelled and its open replies refused for it. */
    void close();
}
