package io.klamm.replica.produce;

import io.klamm.log.AppendResult;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.TopicRef;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.jspecify.annotations.Nullable;

/** One partition's records in a Produce request, and their answer. The request's thread owns it. */
final class Delivery {
    /** Where they were stored as part of a run. */
    record Early(Partition partition, Leading leading, AppendResult.Stored stored) {}

    final TopicRef topic;
    final ProduceRequestData.PartitionProduceData data;
    final ProduceResponseData.PartitionProduceResponse answer;

    /** What the transaction's coordinator has said against them. */
    AppendResult.@Nullable Refused objection;

    @Nullable
    Early early;

    Delivery(TopicRef topic, ProduceRequestData.PartitionProduceData data) {
        this.topic = topic;
        this.data = data;
        answer = new ProduceResponseData.PartitionProduceResponse()
                .setIndex(data.index())
                .setBaseOffset(-1);
    }
}
