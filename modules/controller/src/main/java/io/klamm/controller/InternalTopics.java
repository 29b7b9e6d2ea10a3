package io.klamm.controller;

import io.klamm.metadata.TopicImage;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Creates the topics that coordinators keep their state in. */
public interface InternalTopics {
    /**
     * Creates the topic unless it exists, and completes once the image shows it with its first leaders. It never
     * blocks, and calls that overlap share one attempt.
     *
     * <p>Where one broker with embedded ZooKeeper is the whole cluster, the topic gets one replica and a min ISR of 1.
     * Elsewhere, with too few brokers, the result fails and the log names the key to change. After any failure, answer
     * the client with an error that it retries.
     */
    CompletionStage<TopicImage> ensure(String name, int partitions, int replicationFactor, Map<String, String> configs);
}
