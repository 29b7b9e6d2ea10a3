package io.klamm.integration.plugins.sample;

import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.replica.ClientMetadata;
import org.apache.kafka.common.replica.PartitionView;
import org.apache.kafka.common.replica.ReplicaSelector;
import org.apache.kafka.common.replica.ReplicaView;

/** Chooses the leader, and tells which class loader it has. */
public final class SampleSelector implements ReplicaSelector {
    private Journal journal;

    @Override
    public void configure(Map<String, ?> settings) {
        journal = Journal.of(settings);
    }

    @Override
    public Optional<ReplicaView> select(TopicPartition partition, ClientMetadata client, PartitionView view) {
        journal.write("selected for " + client.rackId() + " in "
                + Thread.currentThread().getContextClassLoader().getName());
        return Optional.of(view.leader());
    }
}
