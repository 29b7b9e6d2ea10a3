package io.klamm.core.identity;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What a broker's log dirs say of their owner. A method throws {@code BootException} for dirs that disagree. */
public interface DirOwner {
    OptionalInt brokerId();

    /** Kafka stores it from 2.4 on. */
    Optional<String> clusterId();

    /** Those that have a replica there. */
    Set<String> topics();
}
