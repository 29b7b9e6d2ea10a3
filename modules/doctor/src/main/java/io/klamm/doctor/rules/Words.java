package io.klamm.doctor.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.klamm.doctor.facts.Partition;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** How findings say numbers, lists and commands. */
final class Words {
    private static final int NAMED = 5;
    private static final Pattern PLAIN = Pattern.compile("[\\w.,:=/@+-]+");

    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** A count as the subject of a sentence, with the form of the verb that fits it. */
    static String count(long number, String noun, String singularVerb, String pluralVerb) {
        return count(number, noun) + " " + (number == 1 ? singularVerb : pluralVerb);
    }

    /** The first few, and how many are left out. */
    static String some(Collection<?> items) {
        return items.stream().limit(NAMED).map(String::valueOf).collect(joining(", "))
                + (items.size() > NAMED ? String.format(Locale.ROOT, " and %,d more", items.size() - NAMED) : "");
    }

    static String ids(List<Partition> partitions) {
        return some(Lists.transform(partitions, Partition::id));
    }

    static String brokers(Collection<Integer> ids) {
        return (ids.size() == 1 ? "broker " : "brokers ") + some(ids);
    }

    static String bytes(long bytes) {
        int power = Math.min(4, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        return power == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %siB", bytes / Math.pow(1024, power), "KMGT".charAt(power - 1));
    }

    static String span(Duration span) {
        if (span.toDays() >= 2) {
            return count(span.toDays(), "day");
        }
        if (span.toHours() >= 2) {
            return count(span.toHours(), "hour");
        }
        return span.toMinutes() >= 2 ? count(span.toMinutes(), "minute") : count(span.toSeconds(), "second");
    }

    static String sentence(String clause) {
        return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
    }

    /** A name may be a client's, so it must neither run in the shell nor steer the terminal. */
    static String shell(List<String> words) {
        return words.stream()
                .map(word -> PLAIN.matcher(word).matches()
                        ? word
                        : "'"
                                + CharMatcher.javaIsoControl()
                                        .replaceFrom(word, '?')
                                        .replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }
}
