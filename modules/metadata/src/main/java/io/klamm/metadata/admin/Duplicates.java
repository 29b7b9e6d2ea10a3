package io.klamm.metadata.admin;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the items that a request names more than once. */
public final class Duplicates {
    private Duplicates() {}

    public static <I, K> Set<K> among(Collection<I> items, Function<I, K> key) {
        Set<K> seen = new HashSet<>();
        return items.stream().map(key).filter(each -> !seen.add(each)).collect(Collectors.toSet());
    }
}
