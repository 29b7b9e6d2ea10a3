package io.klamm.group.consumer;

import com.google.common.collect.ImmutableSet;
import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.group.classic.Protocols;
import io.klamm.group.records.ByTopic;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.kafka.common.utils.Bytes;

/**
 * The subscriptions and assignments of classic consumers, which only a consumer group has to understand. Later versions
 * only add fields. Malformed bytes throw {@link IllegalArgumentException}.
 *
 * <pre>
 * subscription: int16 version | topics | bytes user data | owned partitions (v1+) | int32 generation (v2+) | rack (v3+)
 * assignment:   int16 version | partitions | bytes user data
 * </pre>
 */
final class ClassicBytes {
    /** Each name takes many times its bytes once it is in a set. */
    static final int MAX_TOPICS = 50_000;

    private static final int WITH_OWNED = 1;
    private static final int WITH_GENERATION = 2;
    private static final int WITH_RACK = 3;

    /** A classic member, and those of the partitions that it says it owns which exist. */
    record Claim(Subscriber subscriber, Set<PartitionId> owned) {}

    private ClassicBytes() {}

    /** Reads the metadata of the member's favourite protocol. A consumer names the same topics in all of them. */
    static Claim readSubscription(Profile profile, Protocols protocols, ClusterImage catalog) {
        return read(protocols.metadataByName().values().iterator().next(), (in, version) -> {
            int count = in.count();
            if (count > MAX_TOPICS) {
                throw new IllegalArgumentException("it names " + count + " topics; the limit is " + MAX_TOPICS);
            }
            ImmutableSet.Builder<String> topics = ImmutableSet.builder();
            for (int i = 0; i < count; i++) {
                topics.add(in.string());
            }
            in.skipBytes();
            Set<PartitionId> owned = version >= WITH_OWNED ? partitions(in, catalog) : Set.of();
            if (version >= WITH_GENERATION) {
                in.int32();
            }
            Subscriber subscriber = new Subscriber(
                    profile.instanceId(),
                    version >= WITH_RACK ? in.nullableString() : null,
                    profile.clientId(),
                    profile.clientHost(),
                    topics.build(),
                    "",
                    profile.rebalanceTimeoutMs(),
                    null,
                    new Subscriber.Classic(profile.sessionTimeoutMs(), protocols.metadataByName()));
            return new Claim(subscriber, owned);
        });
    }

    /** Refuses one with user data, which the coordinator's assignors could not supply from then on. */
    static Set<PartitionId> readAssignment(Bytes assignment, ClusterImage catalog) {
        if (assignment.get().length == 0) {
            return Set.of();
        }
        return read(assignment, (in, version) -> {
            Set<PartitionId> partitions = partitions(in, catalog);
            if (in.skipBytes() > 0) {
                throw new IllegalArgumentException("its assignor sends data of its own");
            }
            return partitions;
        });
    }

    /** In version 0, which every consumer reads, and which has all the fields of the later ones. */
    static Bytes assignment(Set<PartitionId> partitions, ClusterImage catalog) {
        Map<String, List<Integer>> byName = new TreeMap<>();
        ByTopic.of(partitions).forEach((id, indexes) -> {
            TopicImage topic = catalog.topic(id);
            if (topic != null) {
                byName.put(topic.name(), indexes);
            }
        });
        FieldWriter out = new FieldWriter(0).count(byName.size());
        byName.forEach((name, indexes) -> out.string(name).int32s(indexes));
        return Bytes.wrap(out.count(0).toBytes());
    }

    private static <T> T read(Bytes bytes, BiFunction<FieldReader, Short, T> body) {
        FieldReader in = new FieldReader(ByteBuffer.wrap(bytes.get()));
        try {
            short version = in.int16();
            if (version < 0) {
                throw new IllegalArgumentException("its version is " + version);
            }
            return body.apply(in, version);
        } catch (BufferUnderflowException cut) {
            throw new IllegalArgumentException("it ends early", cut);
        }
    }

    private static Set<PartitionId> partitions(FieldReader in, ClusterImage catalog) {
        Set<PartitionId> partitions = new HashSet<>();
        for (int left = in.count(); left > 0; left--) {
            TopicImage topic = catalog.topic(in.string());
            for (int index : in.int32s()) {
                if (topic != null && topic.partition(index) != null) {
                    partitions.add(new PartitionId(topic.id(), index));
                }
            }
        }
        return partitions;
    }
}
