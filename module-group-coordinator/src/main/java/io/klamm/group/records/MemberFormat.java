package io.klamm.group.records;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.metadata.PartitionId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Bytes;

/**
 * The three values of a consumer group's member.
 *
 * <pre>
 * subscriber: string instance id | string rack | string client id | string host | topic names | string regex
 *             | int32 rebalance time-out | string assignor | tag 0: int32 session time-out, protocols (name, bytes)
 * target:     topics (uuid, int32 partitions)
 * holding:    int32 epoch | int32 previous epoch | int8 state | assigned | revoking,
 *             both as topics (uuid, int32 partitions, tag 0: int32 epochs)
 * </pre>
 */
final class MemberFormat {
    private static final int STABLE = 0;
    private static final int REVOKING = 1;
    private static final int WAITING = 2;

    /** Before a structure that may be null. In a tagged field it is a varint, and 0 stands for null. */
    private static final int PRESENT = 1;

    private MemberFormat() {}

    static FieldWriter writeSubscriber(FieldWriter out, Subscriber member) {
        out.string(member.instanceId())
                .string(member.rackId())
                .string(member.clientId())
                .string(member.clientHost());
        out.count(member.topics().size());
        member.topics().forEach(out::string);
        out.string(member.regex()).int32(member.rebalanceTimeoutMs()).string(member.assignor());
        Subscriber.Classic classic = member.classic();
        if (classic == null) {
            return out.noTags();
        }
        FieldWriter tagged = FieldWriter.flexible().int8(PRESENT).int32(classic.sessionTimeoutMs());
        tagged.count(classic.protocols().size());
        classic.protocols()
                .forEach((name, metadata) ->
                        tagged.string(name).bytes(metadata.get()).noTags());
        return out.firstTag(tagged.noTags());
    }

    /** Counts the fields that a client can make large. */
    static long leastBytes(Subscriber member) {
        long bytes = member.topics().stream().mapToLong(String::length).sum();
        Subscriber.Classic classic = member.classic();
        return classic == null
                ? bytes
                : bytes
                        + classic.protocols().values().stream()
                                .mapToLong(metadata -> metadata.get().length)
                                .sum();
    }

    static Subscriber readSubscriber(FieldReader in) {
        String instanceId = in.nullableString();
        String rackId = in.nullableString();
        String clientId = in.string();
        String clientHost = in.string();
        ImmutableSet.Builder<String> topics = ImmutableSet.builder();
        for (int left = in.count(); left > 0; left--) {
            topics.add(in.string());
        }
        String regex = requireNonNullElse(in.nullableString(), "");
        int rebalanceTimeoutMs = in.int32();
        String assignor = in.nullableString();
        FieldReader tagged = in.firstTag();
        Subscriber.Classic classic = tagged == null || tagged.int8() != PRESENT ? null : readClassic(tagged);
        return new Subscriber(
                instanceId, rackId, clientId, clientHost, topics.build(), regex, rebalanceTimeoutMs, assignor, classic);
    }

    private static Subscriber.Classic readClassic(FieldReader in) {
        int sessionTimeoutMs = in.int32();
        Map<String, Bytes> protocols = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            protocols.putIfAbsent(in.string(), Bytes.wrap(in.bytes()));
            in.tags();
        }
        if (protocols.isEmpty()) {
            throw new IllegalArgumentException("a classic member has no protocol");
        }
        return new Subscriber.Classic(sessionTimeoutMs, ImmutableMap.copyOf(protocols));
    }

    static FieldWriter writeTarget(FieldWriter out, Set<PartitionId> target) {
        Map<Uuid, List<Integer>> topics = ByTopic.of(target);
        out.count(topics.size());
        topics.forEach((id, indexes) -> out.uuid(id).int32s(indexes).noTags());
        return out.noTags();
    }

    static Set<PartitionId> readTarget(FieldReader in) {
        return ImmutableSet.copyOf(readPartitions(in, 0).keySet());
    }

    static FieldWriter writeHolding(FieldWriter out, Holding holding) {

        out.int32(holding.epoch()).int32(holding.previousEpoch());
        out.int8(stateOf(holding));
        writePartitions(out, holding.assigned());
        writePartitions(out, holding.revoking());
        return out.noTags();
    }

    static int stateOf(Holding holding) {
        int unlessRevoking = holding.waiting() ? WAITING : STABLE;
        return holding.revoking().isEmpty() ? unlessRevoking : REVOKING;
    }

    static Holding readHolding(FieldReader in) {
        int epoch = in.int32();
        return new Holding(
                epoch, in.int32(), in.int8() == WAITING, readPartitions(in, epoch), readPartitions(in, epoch));
    }

    private static void writePartitions(FieldWriter out, Map<PartitionId, Integer> epochs) {
        Map<Uuid, List<Integer>> topics = ByTopic.of(epochs.keySet());
        out.count(topics.size());
        topics.forEach((id, indexes) -> {
            List<Integer> since = indexes.stream()
                    .map(index -> epochs.get(new PartitionId(id, index)))
                    .toList();
            out.uuid(id).int32s(indexes).firstTag(FieldWriter.flexible().int32s(since));
        });
    }

    private static Map<PartitionId, Integer> readPartitions(FieldReader in, int usualEpoch) {
        Map<PartitionId, Integer> epochs = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            Uuid id = new Uuid(in.int64(), in.int64());
            int[] indexes = in.int32s();
            FieldReader tagged = in.firstTag();
            int[] since = tagged == null ? new int[0] : tagged.int32s();
            for (int i = 0; i < indexes.length; i++) {
                epochs.put(new PartitionId(id, indexes[i]), i < since.length ? since[i] : usualEpoch);
            }
        }
        return epochs;
    }
}
