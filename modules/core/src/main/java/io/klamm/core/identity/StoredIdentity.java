package io.klamm.core.identity;

import java.util.Set;

/**
 * What the log dirs remember of their owner. The log module provides it, from {@code Stage.LOG_DIRS} on, and has by
 * then refused dirs that disagree with each other. Writes are on disk when they return.
 */
public interface StoredIdentity extends DirOwner {

    /** Writes {@code meta.properties} in each dir that lacks it. */
    void store(String clusterId, int brokerId);

    /**
     * The latest incarnations that ran on these very dirs, not on a copy of them. This process holds the dirs' locks,
     * so those of other processes are dead, and a registration that one of them left may be replaced.
     */
    Set<String> incarnations();

    /** Whether a Klamm has ever registered from these dirs, or from those that they are a copy of. */
    boolean hasRegistered();

    /**
     * The latest incarnations since which no record can have been lost, because every stop after them was clean. It is
     * empty after a crash.
     */
    Set<String> lineage();

    /** Call it before registering as {@code incarnation}, so that no crash leaves a registration unaccounted for. */
    void rememberIncarnation(String incarnation);
}
