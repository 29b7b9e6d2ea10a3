package io.klamm.coordinator.machine;

/** An operation that time starts. Alarms are told apart by identity. */
public interface Alarm<R> {
    void ring(Turn<R> turn);
}
