package io.klamm.metadata.znode;

import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The znodes that hold one fact each. */
public final class SmallNodes {
    private SmallNodes() {}

    public static String clusterIdText(String clusterId) {
        return new Json().with("version", "1").with("id", clusterId).text();
    }

    public static String clusterId(@Nullable String text) throws BadZnodeException {
        return Json.parse(text).string("id");
    }

    public static String controllerText(int brokerId, long wallMs) {
        return new Json()
                .with("version", 2)
                .with("brokerid", brokerId)
                .with("timestamp", Long.toString(wallMs))
                .with("kraftControllerEpoch", -1)
                .text();
    }

    public static int controllerId(@Nullable String text) throws BadZnodeException {
        return Json.parse(text).integer("brokerid");
    }

    /** Whether {@code /controller} was claimed by a KRaft quorum, to which Kafka migrates. */
    public static boolean isKRaftController(@Nullable String text) {
        try {
            Json json = Json.parse(text);
            return json.has("kraftControllerEpoch") && json.integer("kraftControllerEpoch") >= 0;
        } catch (BadZnodeException e) {
            return false;
        }
    }

    /** Kafka raises the text and the version together, so the version stands in for a text that is no number. */
    public static int controllerEpoch(Znode node) {
        Integer epoch = node.text() == null ? null : Ids.number(node.text().strip());
        return epoch == null ? node.version() : epoch;
    }

    public static String producerIdBlockText(int brokerId, long first, long last) {
        return new Json()
                .with("version", 1)
                .with("broker", brokerId)
                .with("block_start", Long.toString(first))
                .with("block_end", Long.toString(last))
                .text();
    }

    /** The last id of the latest block, or -1 before the first. */
    public static long lastProducerId(@Nullable String text) throws BadZnodeException {
        if (text == null || text.isEmpty()) {
            return -1;
        }
        Long last = Longs.tryParse(Json.parse(text).string("block_end"));
        if (last == null || last < 0) {
            throw new BadZnodeException("\"block_end\" is no producer id");
        }
        return last;
    }

    /** Of {@code /klamm}. Without data it stands for version 1. */
    public static String layoutText() {
        return new Json().with("version", 2).text();
    }

    public static String admissionText(String incarnation) {
        return new Json().with("version", 1).with("incarnation", incarnation).text();
    }

    public static String admittedIncarnation(@Nullable String text) throws BadZnodeException {
        return Json.parse(text).string("incarnation");
    }

    public static String compactedText(Map<Integer, Long> offsets) {
        Json partitions = new Json();
        new TreeMap<>(offsets).forEach((index, offset) -> partitions.with(index.toString(), offset));
        return new Json().with("version", 1).with("compacted", partitions).text();
    }

    public static Map<Integer, Long> compactedOffsets(@Nullable String text) throws BadZnodeException {
        Json partitions = Json.parse(text).object("compacted");
        Map<Integer, Long> offsets = new HashMap<>();
        for (String index : partitions.names()) {
            offsets.put(Ids.partition(index), partitions.longInteger(index));
        }
        return Map.copyOf(offsets);
    }
}
