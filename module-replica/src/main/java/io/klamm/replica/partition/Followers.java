package io.klamm.replica.partition;

/** Fetches for the replicas that follow. {@link Replicas} calls it, and it never blocks. */
public interface Followers {
    void start(Following following);

    void stop(Following following);
}
