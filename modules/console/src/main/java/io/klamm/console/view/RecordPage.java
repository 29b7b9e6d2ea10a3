package io.klamm.console.view;

import io.klamm.console.visit.Refusal;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.Offsets;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.List;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.record.internal.Records;
import org.apache.kafka.common.requests.FetchResponse;

/**
 * Records of one partition, from the {@code offset} or the {@code time} that was asked for, or else the last ones.
 *
 * @param next where the following page begins
 */
public record RecordPage(int partitions, long start, long end, long from, long next, List<RecordRow> records) {
    private static final int FETCH_BYTES = 1 << 20;
    private static final int MAX_FETCHES = 8;

    public static RecordPage of(Look look) {
        Layout layout = Layout.readTopic(look.wire(), look.text("topic"));
        int count = (int) layout.partitions().count();
        TopicPartition id = new TopicPartition(look.text("topic"), (int) look.number("partition", count - 1));
        Node leader = layout.partition(id)
                .map(partition -> layout.brokers().get(partition.leader()))
                .orElseThrow(() -> new Refusal(502, "The partition " + id + " is offline."));
        Offsets offsets = new Offsets(look.wire(), layout, failure -> {
            throw failure;
        });
        long start = offsets.starts(List.of(id)).getOrDefault(id, 0L);
        long end = offsets.ends(List.of(id)).getOrDefault(id, start);
        long from = Math.max(start, Math.min(end, wanted(look, offsets, id, end)));
        RecordReader reader = new RecordReader(from);
        // The first fetch is sent also where there is nothing to read, so that a user without Read is told so.
        for (int fetches = 0;
                fetches == 0 || (fetches < MAX_FETCHES && reader.wantsMore() && reader.next < end);
                fetches++) {
            reader.read(fetch(look.wire(), leader, id, reader.next));
        }
        return new RecordPage(count, start, Math.max(end, reader.next), from, reader.next, reader.rows);
    }

    private static long wanted(Look look, Offsets offsets, TopicPartition id, long end) {
        if (look.has("time")) {
            long found =
                    offsets.at(look.number("time", Long.MAX_VALUE), List.of(id)).getOrDefault(id, end);
            return found < 0 ? end : found;
        }
        return look.has("offset") ? look.number("offset", Long.MAX_VALUE) : end - RecordReader.PAGE_RECORDS;
    }

    private static Records fetch(Wire wire, Node leader, TopicPartition id, long offset) {
        FetchPartition partition = new FetchPartition()
                .setPartition(id.partition())
                .setFetchOffset(offset)
                .setPartitionMaxBytes(FETCH_BYTES);
        FetchRequestData question = new FetchRequestData()
                .setMaxBytes(FETCH_BYTES)
                .setTopics(List.of(new FetchTopic().setTopic(id.topic()).setPartitions(List.of(partition))));
        FetchResponseData reply = wire.ask(leader, question, FetchResponseData.class);
        String what = "the records of " + id;
        Unanswered.check(reply.errorCode(), what);
        if (reply.responses().isEmpty()) {
            throw new Refusal(429, "This user has used up its quota for reading; try again shortly.");
        }
        FetchResponseData.PartitionData data =
                reply.responses().get(0).partitions().get(0);
        Unanswered.check(data.errorCode(), what);
        return FetchResponse.recordsOrFail(data);
    }
}
