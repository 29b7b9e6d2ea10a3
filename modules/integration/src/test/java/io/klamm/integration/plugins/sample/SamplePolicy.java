package io.klamm.integration.plugins.sample;

import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses topics of more than three partitions and any retention of its own, and breaks on the topic "broken". */
public final class SamplePolicy implements CreateTopicPolicy, AlterConfigPolicy {
    private Journal journal;

    @Override
    public void configure(Map<String, ?> settings) {
        journal = Journal.of(settings);
    }

    @Override
    public void validate(CreateTopicPolicy.RequestMetadata topic) {
        journal.write("topic " + topic.topic() + " " + topic.numPartitions() + " " + topic.replicationFactor() + " "
                + topic.replicasAssignments() + " " + topic.configs());
        if (topic.topic().equals("broken")) {
            throw new IllegalStateException("a private detail");
        }
        if (topic.topic().startsWith("wide") || (topic.numPartitions() != null && topic.numPartitions() > 3)) {
            throw new PolicyViolationException("Three partitions are enough");
        }
    }

    @Override
    public void validate(AlterConfigPolicy.RequestMetadata change) {
        if (change.configs().keySet().stream().anyMatch(key -> key.endsWith("retention.ms"))) {
            throw new PolicyViolationException("The retention of "
                    + change.resource().type() + " " + change.resource().name() + " stays");
        }
    }

    @Override
    public void close() {
        journal.write("policy closed");
    }
}
