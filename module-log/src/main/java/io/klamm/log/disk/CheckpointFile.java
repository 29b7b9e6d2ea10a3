package io.klamm.log.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Kafka's text checkpoints: the version 0, a count, and then that many lines of words. */
public final class CheckpointFile {
    private static final int MAX_BYTES = 64 << 20;

    private CheckpointFile() {}

    public static ByteBuffer format(List<String> lines) {
        StringBuilder text = new StringBuilder("0\n").append(lines.size()).append('\n');
        lines.forEach(line -> text.append(line).append('\n'));
        return ByteBuffer.wrap(text.toString().getBytes(UTF_8));
    }

    /**
     * The lines as {@code parser} reads their words, or nothing if the file is missing, empty or garbled.
     *
     * @param parser throws {@link IllegalArgumentException} for words that it cannot read
     */
    public static <T> Optional<List<T>> read(Path file, int wordsPerLine, Function<List<String>, T> parser)
            throws IOException {
        String text;
        try {
            text = Files.size(file) > MAX_BYTES ? "" : Files.readString(file, ISO_8859_1);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        List<String> lines = text.lines().toList();
        if (!text.endsWith("\n")
                || lines.size() < 2
                || !lines.get(0).equals("0")
                || !lines.get(1).equals(Integer.toString(lines.size() - 2))) {
            return Optional.empty();
        }
        List<T> entries = new ArrayList<>();
        for (String line : lines.subList(2, lines.size())) {
            List<String> words = List.of(line.split(" ", -1));
            if (words.size() != wordsPerLine) {
                return Optional.empty();
            }
            try {
                entries.add(parser.apply(words));
            } catch (IllegalArgumentException e) {
                return Optional.empty();
            }
        }
        return Optional.of(entries);
    }
}
