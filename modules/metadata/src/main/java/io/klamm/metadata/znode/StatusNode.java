package io.klamm.metadata.znode;

import com.google.common.collect.Multimaps;
import io.klamm.core.text.UserText;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.LogEnd;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** {@code /klamm/live/N-<incarnation>}. Partitions are listed by their topic's id. */
public final class StatusNode {
    private static final String ALL = "all";

    private StatusNode() {}

    /** A node without data has nothing to tell. */
    public static BrokerStatus parse(@Nullable String text) throws BadZnodeException {
        if (text == null) {
            return BrokerStatus.NONE;
        }
        Json json = Json.parse(text);
        Map<PartitionId, LogEnd> logEnds = new HashMap<>();
        Json ends = json.object("log_ends");
        for (String topic : ends.names()) {
            Json partitions = ends.object(topic);
            for (String index : partitions.names()) {
                List<Number> end = partitions.list(index, Number.class);
                if (end.size() != 3) {
                    throw new BadZnodeException("a log end is not two epochs and an offset");
                }
                logEnds.put(
                        new PartitionId(topicId(topic), Ids.partition(index)),
                        new LogEnd(
                                end.get(0).intValue(),
                                end.get(1).intValue(),
                                end.get(2).longValue()));
            }
        }
        return new BrokerStatus(
                Set.copyOf(json.list("lineage", String.class)),
                json.flag("stopping"),
                partitions(json.object("missing")),
                partitions(json.object("offline")),
                Map.copyOf(logEnds));
    }

    private static PartitionSet partitions(Json json) throws BadZnodeException {
        if (json.has(ALL)) {
            return new PartitionSet(true, Set.of());
        }
        Set<PartitionId> listed = new HashSet<>();
        for (String topic : json.names()) {
            Uuid id = topicId(topic);
            json.list(topic, Integer.class).forEach(index -> listed.add(new PartitionId(id, index)));
        }
        return new PartitionSet(false, Set.copyOf(listed));
    }

    private static Uuid topicId(String text) throws BadZnodeException {
        Uuid id = Ids.topicId(text);
        if (id == null) {
            throw new BadZnodeException(UserText.quote(text) + " is no topic id");
        }
        return id;
    }

    public static String text(BrokerStatus status) {
        Map<Uuid, Json> endsByTopic = new HashMap<>();
        status.logEnds()
                .forEach((partition, end) -> endsByTopic
                        .computeIfAbsent(partition.topicId(), id -> new Json())
                        .with(
                                Integer.toString(partition.index()),
                                List.of(end.asOfEpoch(), end.lastEpoch(), end.endOffset())));
        Json ends = new Json();
        endsByTopic.forEach((id, partitions) -> ends.with(id.toString(), partitions));
        return new Json()
                .with("version", 1)
                .with("lineage", List.copyOf(status.lineage()))
                .with("stopping", status.stopping())
                .with("missing", toJson(status.missing()))
                .with("offline", toJson(status.offline()))
                .with("log_ends", ends)
                .text();
    }

    private static Json toJson(PartitionSet set) {
        Json json = new Json();
        Multimaps.index(set.listed(), PartitionId::topicId)
                .asMap()
                .forEach((id, partitions) -> json.with(
                        id.toString(),
                        partitions.stream().map(PartitionId::index).sorted().toList()));
        return set.all() ? json.with(ALL, true) : json;
    }
}
