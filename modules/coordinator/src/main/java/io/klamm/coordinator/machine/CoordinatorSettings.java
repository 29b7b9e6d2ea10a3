package io.klamm.coordinator.machine;

import java.util.Map;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;

/**
 * Where and how a coordinator keeps its records.
 *
 * @param keyType what clients ask FindCoordinator for
 */
public record CoordinatorSettings(
        CoordinatorType keyType, Topic topic, CompressionType compression, int loadBufferBytes, long commitTimeoutMs) {

    /** What the topic is created with, when a client first looks for this coordinator. */
    public record Topic(String name, int partitions, int replicationFactor, Map<String, String> configs) {
        public Topic {
            configs = Map.copyOf(configs);
        }
    }
}
