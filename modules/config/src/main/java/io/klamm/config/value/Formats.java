package io.klamm.config.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** The small languages inside values. */
public final class Formats {
    public static final Shape<List<String>> LISTENERS = new Shape<>("NAME://host:port,...", items -> {
        requireAny(items, "NAME://host:port");
        items.forEach(Address::parse);
    });

    public static final Shape<List<String>> PROTOCOL_MAP = new Shape<>("NAME:PROTOCOL,...", Formats::protocols);

    public static final Shape<List<String>> HOST_COUNTS = new Shape<>("host:count,...", Formats::hostCounts);

    public static final Shape<String> HOST = Shape.of("a host's name or address", text -> text.matches("[\\w%.:-]*"));
    public static final Shape<String> HOST_AND_PORT = new Shape<>("host:port", text -> {
        if (!text.isEmpty()) {
            hostAndPort(text);
        }
    });

    public static final Shape<String> FOLDER = new Shape<>("a path", Formats::checkPath);

    public static final Shape<List<String>> FOLDERS = new Shape<>("path,...", items -> {
        requireAny(items, "folder");
        items.forEach(Formats::checkPath);
    });

    public static final Shape<List<String>> VOTERS = eachMatching("id@host:port,...", "\\d{1,9}@\\S+:\\d{1,5}");

    public static final Shape<List<String>> THROTTLED_REPLICAS = Shape.of(
            "partition:broker,... or *",
            items -> items.equals(List.of("*")) || items.stream().allMatch(item -> item.matches("\\d{1,9}:\\d{1,9}")));

    public static final Shape<String> RELEASE =
            Shape.of("a Kafka release, such as 2.3 or 2.3-IV1", text -> text.matches("\\d+\\.\\d+([.-][\\w.-]*)?"));

    public static final Shape<Integer> GZIP_LEVEL =
            Shape.of("from 1 to 9, or -1", level -> level == -1 || (level >= 1 && level <= 9));

    private Formats() {}

    /** Reads {@code NAME:PROTOCOL} items; both halves may be in any case. */
    public static Map<String, SecurityProtocol> protocols(List<String> items) {
        Map<String, SecurityProtocol> protocols = new LinkedHashMap<>();
        for (String item : items) {
            List<String> halves = Splitter.on(':').trimResults().splitToList(item.toUpperCase(Locale.ROOT));
            if (halves.size() != 2 || !SecurityProtocol.names().contains(halves.get(1))) {
                throw new BadValueException(Quote.of(item) + " must be NAME:PROTOCOL, where the protocol is one of "
                        + String.join(", ", SecurityProtocol.names()));
            }
            protocols.put(halves.get(0), SecurityProtocol.forName(halves.get(1)));
        }
        return protocols;
    }

    /** Reads {@code host:count} items. The count follows the last colon, since an IPv6 address has several. */
    public static Map<String, Integer> hostCounts(List<String> items) {
        Map<String, Integer> counts = new HashMap<>();
        for (String item : items) {
            int colon = item.lastIndexOf(':');
            Integer count = Ints.tryParse(item.substring(colon + 1).strip());
            if (colon <= 0 || count == null || count < 0) {
                throw new BadValueException(Quote.of(item) + " must be host:count, with a count of at least 0");
            }
            counts.put(item.substring(0, colon).strip(), count);
        }
        return Map.copyOf(counts);
    }

    /** Reads {@code host:port} without resolving the host, which is empty for every interface. */
    public static InetSocketAddress hostAndPort(String text) {
        if (!text.matches("(\\[[\\w%.:-]*]|[\\w%.-]*):\\d{1,9}")) {
            throw new BadValueException("it must have the form host:port");
        }
        Address address = Address.parse("HTTP://" + text);
        return InetSocketAddress.createUnresolved(address.host(), address.port());
    }

    private static Shape<List<String>> eachMatching(String accepted, String regex) {
        return Shape.of(
                accepted,
                items -> items.stream().allMatch(Pattern.compile(regex).asMatchPredicate()));
    }

    private static void requireAny(List<String> items, String what) {
        if (items.isEmpty()) {
            throw new BadValueException("it is empty; it must name at least one " + what);
        }
    }

    private static void checkPath(String path) {
        if (path.isEmpty() || CharMatcher.javaIsoControl().matchesAnyOf(path)) {
            throw new BadValueException(
                    "a path must not be empty or hold a control character, as a single backslash can make");
        }
    }
}
