package io.klamm.replica.produce;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/** What a connection's earlier Produce requests leave for its later ones. */
final class WriteHistory {
    /** The names of topics that it has been allowed to write to by id. */
    final Map<Uuid, String> topics = new HashMap<>();

    final Refusals refusals = new Refusals();
}
