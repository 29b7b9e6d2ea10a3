package io.klamm.integration.differential;

import static java.util.Comparator.comparing;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;

/**
 * Takes out of a reply what two equal brokers would not share: ids, ports, paths, times, sizes of disks, the words of
 * messages, the order of named elements, and what other rounds have left. One thread owns it.
 */
final class Neutral {
    private static final Pattern MARK = Pattern.compile("-r\\d+x");
    private static final Set<String> WORDS = Set.of("ErrorMessage", "BatchIndexErrorMessage", "Documentation");
    private static final Set<String> IDS =
            Set.of("ClusterId", "TopicId", "ProducerId", "MemberId", "Leader", "SessionId", "TokenId", "Hmac");
    private static final Set<Object> NO_ID = Set.of("", -1L, Uuid.ZERO_UUID.toString());
    private static final Set<String> AMOUNTS =
            Set.of("TotalBytes", "UsableBytes", "PartitionSize", "FinalizedFeaturesEpoch");
    /** An element is known by the first of these fields that it fills. */
    private static final List<String> NAMES = List.of(
            "Name",
            "Topic",
            "TopicName",
            "TopicId",
            "GroupId",
            "Key",
            "TransactionalId",
            "ResourceName",
            "User",
            "ApiKey",
            "PartitionIndex",
            "Partition",
            "PartitionId",
            "Index",
            "MemberId",
            "BaseOffset",
            "Offset");
    /** Without a name, an element of these is known by its place. */
    private static final Set<String> ORDERED = Set.of("Results", "FilterResults", "Synonyms");

    private final Map<Object, String> namedIds = new HashMap<>();
    private final Server server;
    private final String mark;

    Neutral(Server server, String mark) {
        this.server = server;
        this.mark = mark;
    }

    /** What {@code ~} stands for in the names of one round. */
    static String mark(int round) {
        return "-r" + round + "x";
    }

    /** If {@code field} holds ids, this one is called {@code name} from now on. */
    void name(String field, Object id, String name) {
        if (IDS.contains(field)) {
            namedIds.putIfAbsent(id, name);
        }
    }

    Object of(Map<String, Object> reply) {
        return of("", reply);
    }

    private Object of(String field, Object value) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, Object> neutral = new LinkedHashMap<>();
            fields.forEach((name, inner) -> neutral.put(name, of((String) name, inner)));
            neutral.keySet().removeAll(WORDS);
            return neutral;
        }
        if (value instanceof List<?> elements) {
            List<Object> own = elements.stream()
                    .map(element -> of(field, element))
                    .filter(element -> !MARK.matcher(element.toString()).find())
                    .toList();
            return own.stream().allMatch(Map.class::isInstance)
                    ? byName(field, own)
                    : own.stream().map(Object::toString).sorted().toList();
        }
        return value == null ? "null" : plain(field, value);
    }

    private Object plain(String field, Object value) {
        if (IDS.contains(field) && !NO_ID.contains(value) && !(field.equals("SessionId") && value.equals(0L))) {
            return namedIds.getOrDefault(value, "an id");
        }
        if (value instanceof Long number) {
            long hoursAhead = Math.round((number - (double) System.currentTimeMillis())
                    / Duration.ofHours(1).toMillis());
            if (field.endsWith("ErrorCode")) {
                return Errors.forCode(number.shortValue()).name();
            } else if (field.equals("Port") && number == server.port()) {
                return "its port";
            } else if (AMOUNTS.contains(field) && number > 0) {
                return "some";
            } else if (Math.abs(hoursAhead) < Duration.ofDays(365).toHours()) {
                return "in " + hoursAhead + " h";
            }
        }
        return value.toString().replace(mark, "~").replace(server.logDir().toString(), "%dir");
    }

    private static Map<String, Object> byName(String field, List<Object> elements) {
        List<Object> ordered = ORDERED.contains(field)
                ? elements
                : elements.stream().sorted(comparing(Object::toString)).toList();
        Map<String, Object> named = new TreeMap<>();
        Multiset<String> seen = HashMultiset.create();
        for (Object element : ordered) {
            String name = NAMES.stream()
                    .map(((Map<?, ?>) element)::get)
                    .filter(value -> value != null && !value.equals("null"))
                    .map(Object::toString)
                    .findFirst()
                    .orElse("");
            int before = seen.add(name, 1);
            named.put("[" + name + (before > 0 || name.isEmpty() ? "#" + before : "") + "]", element);
        }
        return named;
    }
}
