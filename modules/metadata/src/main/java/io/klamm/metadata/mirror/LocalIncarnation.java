package io.klamm.metadata.mirror;

import io.klamm.metadata.BrokerImage;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The incarnation that this process last tried to register as. The registration writes it; any thread reads it. */
public final class LocalIncarnation {
    private volatile @Nullable String current;

    @Inject
    LocalIncarnation() {}

    /** Null before the first registration. */
    public @Nullable String current() {
        return current;
    }

    public void begin(String incarnation) {
        current = incarnation;
    }

    /** Whether {@code broker} is this process's latest registration, and not an earlier one with its id. */
    public boolean isOf(@Nullable BrokerImage broker) {
        String ours = current;
        return broker != null && ours != null && ours.equals(broker.incarnation());
    }
}
