package io.klamm.config.source;

import io.klamm.config.value.Quote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Tells where the substitutions of a HOCON file lead, and refuses those that would grow without bounds. */
final class HoconLinks {
    private static final int MAX_SUBSTITUTIONS = 1_000;
    private static final long MAX_EXPANDED_CHARS = 4L * SourceText.MAX_BYTES;

    private final List<HoconField> fields;
    private final NavigableMap<String, List<Integer>> byPath = new TreeMap<>();
    private final Map<Integer, Long> expandedChars = new HashMap<>();

    HoconLinks(List<HoconField> fields) {
        this.fields = fields;
        for (int i = 0; i < fields.size(); i++) {
            byPath.computeIfAbsent(fields.get(i).path(), path -> new ArrayList<>())
                    .add(i);
        }
    }

    /** The full path that {@code reference} means. In an included file, that file's own keys come first. */
    String target(HoconField field, HoconField.Reference reference) {
        String own = field.scope() + reference.path();
        return byPath.containsKey(own) || isPrefix(own) ? own : reference.path();
    }

    boolean isPrefix(String path) {
        return !below(path).isEmpty();
    }

    /** The fields whose values may end up in what the field at {@code index} takes from {@code path}. */
    List<Integer> feeding(int index, String path) {
        List<Integer> same = byPath.getOrDefault(path, List.of());
        if (fields.get(index).path().equals(path)) {
            return same.stream().filter(other -> other < index).toList();
        }
        List<Integer> found = new ArrayList<>(same);
        below(path).values().forEach(found::addAll);
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            byPath.getOrDefault(path.substring(0, dot), List.of()).stream()
                    .filter(other -> !fields.get(other).references().isEmpty())
                    .forEach(found::add);
        }
        found.remove(Integer.valueOf(index));
        return found;
    }

    void requireBounded() throws SourceException {
        int substitutions = 0;
        long totalChars = 0;
        for (int i = 0; i < fields.size(); i++) {
            substitutions += fields.get(i).references().size();
            if (substitutions > MAX_SUBSTITUTIONS) {
                throw new SourceException(
                        fields.get(i).place(),
                        "the file is too large; the limit is " + MAX_SUBSTITUTIONS + " substitutions");
            }
        }
        for (int i = 0; i < fields.size(); i++) {
            totalChars += charsOf(i, 0);
            requireSize(i, totalChars);
        }
    }

    private long charsOf(int index, int depth) throws SourceException {
        Long known = expandedChars.get(index);
        HoconField field = fields.get(index);
        if (known != null) {
            return known;
        }
        if (depth > HoconOutline.MAX_NESTING) {
            throw new SourceException(
                    field.place(),
                    "the substitutions of " + Quote.oneLine(field.path())
                            + " form a cycle, or their nesting is above the limit of " + HoconOutline.MAX_NESTING
                            + " levels");
        }
        long chars = field.path().length()
                + field.parts().stream().mapToLong(part -> part.text().length()).sum();
        for (HoconField.Reference reference : field.references()) {
            for (int other : feeding(index, target(field, reference))) {
                chars += charsOf(other, depth + 1);
                requireSize(index, chars);
            }
        }
        expandedChars.put(index, chars);
        return chars;
    }

    private void requireSize(int index, long chars) throws SourceException {
        if (chars > MAX_EXPANDED_CHARS) {
            throw new SourceException(
                    fields.get(index).place(),
                    "substitutions make the file too large; the size limit is " + MAX_EXPANDED_CHARS + " characters");
        }
    }

    private NavigableMap<String, List<Integer>> below(String path) {
        // The character after the dot is the slash.
        return byPath.subMap(path + ".", true, path + "/", false);
    }
}
