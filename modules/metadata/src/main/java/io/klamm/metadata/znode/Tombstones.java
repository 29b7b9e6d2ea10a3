package io.klamm.metadata.znode;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.Uuid;

/** {@code /klamm/deleted/ID}. Brokers go by the id in the path; the name is for folders from before topics had ids. */
public final class Tombstones {
    private Tombstones() {}

    public static String text(String topic) {
        return new Json().with("version", 1).with("topic", topic).text();
    }

    /** The id of the first topic that was deleted under each name, given the tombstones by their paths. */
    public static Map<String, Uuid> byName(Map<String, Znode> tombstones) {
        Map<String, Uuid> ids = new HashMap<>();
        tombstones.entrySet().stream()
                .sorted(Comparator.comparingLong(
                        tombstone -> tombstone.getValue().createdZxid()))
                .forEachOrdered(tombstone -> {
                    Uuid id = Ids.topicId(tombstone.getKey().substring(Znodes.TOMBSTONES.length() + 1));
                    if (id != null) {
                        nameIn(tombstone.getValue()).ifPresent(name -> ids.putIfAbsent(name, id));
                    }
                });
        return ids;
    }

    private static Optional<String> nameIn(Znode tombstone) {
        try {
            return Optional.of(Json.parse(tombstone.text()).string("topic"));
        } catch (BadZnodeException nameless) {
            return Optional.empty();
        }
    }
}
