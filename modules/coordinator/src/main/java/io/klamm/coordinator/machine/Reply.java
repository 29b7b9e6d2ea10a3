package io.klamm.coordinator.machine;

/** The way back to one waiting client. A state machine may keep it, and use it in a later turn. */
public interface Reply<T> {
    /** Call it once. The client gets {@code answer} when all that is written by the end of this turn is committed. */
    void send(T answer);
}
