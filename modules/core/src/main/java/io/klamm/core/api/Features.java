package io.klamm.core.api;

import java.util.Map;

/** The features that clients are told to use. The transaction module provides it. */
public interface Features {
    /** Each one's level. */
    Map<String, Short> finalized();

    /** Of two brokers' answers, clients keep the one with the higher epoch. */
    long epoch();
}
