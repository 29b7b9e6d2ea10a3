package io.klamm.config;

import io.klamm.config.key.LogKeys;
import io.klamm.config.key.NetworkKeys;
import io.klamm.config.key.Values;

/** The sizes of the shared pools. */
public record ThreadConfig(int ioThreads, int backgroundThreads) {

    static ThreadConfig from(Values values) {
        return new ThreadConfig(values.get(NetworkKeys.NUM_IO_THREADS), values.get(LogKeys.BACKGROUND_THREADS));
    }
}
