package io.klamm.integration.differential;

import java.util.List;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A run of versions, written as in Kafka's message definitions: {@code 3}, {@code 0-2}, {@code 4+} or {@code none}. */
record Versions(int min, int max) {
    static final Versions ALL = parse("0+");

    static Versions parse(String text) {
        if (text.equals("none")) {
            return new Versions(0, -1);
        }
        if (text.endsWith("+")) {
            return new Versions(Integer.parseInt(text.substring(0, text.length() - 1)), Short.MAX_VALUE);
        }
        int dash = text.indexOf('-');
        return new Versions(
                Integer.parseInt(dash < 0 ? text : text.substring(0, dash)),
                Integer.parseInt(text.substring(dash + 1)));
    }

    /** Such as {@code 0-2,5}. */
    static String describe(NavigableSet<Integer> versions) {
        StringJoiner runs = new StringJoiner(",");
        for (int first : versions) {
            if (!versions.contains(first - 1)) {
                int last = first;
                while (versions.contains(last + 1)) {
                    last++;
                }
                runs.add(first == last ? String.valueOf(first) : first + "-" + last);
            }
        }
        return runs.toString();
    }

    boolean has(int version) {
        return version >= min && version <= max;
    }

    List<Integer> each() {
        return IntStream.rangeClosed(min, max).boxed().toList();
    }
}
