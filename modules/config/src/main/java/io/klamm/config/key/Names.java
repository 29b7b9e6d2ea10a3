package io.klamm.config.key;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What is known of a name that may or may not be a key. */
public final class Names {
    private static final int MAX_SLIPS = 3;
    private static final int LONGEST_COMPARED = 100;

    private Names() {}

    /** A key that we do not know may be a plug-in's password. */
    public static boolean mayBeSecret(String name) {
        return Keys.setBy(name).map(ConfigKey::isSecret).orElse(true);
    }

    /** The broker key that was probably meant; for a topic key, the one that it falls back to. */
    public static Optional<String> brokerKeyMeantBy(String name) {
        if (name.startsWith(Keys.LISTENER_PREFIX)) {
            int dot = name.indexOf('.', Keys.LISTENER_PREFIX.length());
            return dot < 0 ? Optional.empty() : brokerKeyMeantBy(name.substring(dot + 1));
        }
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[_-]", ".");
        return brokerKeyOfTopicKey(plain)
                .or(() -> nearest(plain, Keys.BROKER.keySet()))
                .or(() -> Optional.of("log." + plain).filter(Keys.BROKER::containsKey))
                .or(() -> brokerKeyOfTopicKey(plain.replaceFirst("^log\\.", ""))
                        .filter(key -> plain.length() > key.length() - 2))
                .or(() -> nearest(plain, Keys.TOPIC.keySet()).flatMap(Names::brokerKeyOfTopicKey));
    }

    /** The candidate that has the same words in another order, or else the fewest slips of the finger away. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        if (name.length() > LONGEST_COMPARED) {
            return Optional.empty();
        }
        int allowed = Math.min(MAX_SLIPS, (name.length() + 1) / 5);
        List<String> words = wordsOf(name);
        Map<String, Integer> slips = Maps.toMap(candidates, each -> slipsBetween(name, each.toLowerCase(Locale.ROOT)));
        Optional<String> closest = candidates.stream().min(Comparator.comparing(slips::get));
        // The table of topic keys knows better than a guess that changes several letters.
        return closest.filter(each -> slips.getOrDefault(each, 0) <= 1)
                .or(() -> candidates.stream()
                        .filter(each -> wordsOf(each).equals(words))
                        .findFirst())
                .or(() -> closest.filter(each -> slips.getOrDefault(each, 0) <= allowed));
    }

    private static Optional<String> brokerKeyOfTopicKey(String name) {
        return Optional.ofNullable(Keys.TOPIC.get(name))
                .flatMap(key -> key.fallsBackTo().stream().findFirst());
    }

    private static List<String> wordsOf(String name) {
        return Splitter.on('.').splitToStream(name).sorted().toList();
    }

    /** The edit distance. */
    private static int slipsBetween(String written, String known) {
        int[] above = IntStream.rangeClosed(0, known.length()).toArray();
        for (int i = 1; i <= written.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = above[j - 1] + (written.charAt(i - 1) == known.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
            }
            above = row;
        }
        return above[known.length()];
    }
}
