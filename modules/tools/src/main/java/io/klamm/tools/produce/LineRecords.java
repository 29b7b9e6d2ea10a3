package io.klamm.tools.produce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Splits each line into headers, a key and a value, as the reader's properties say. */
final class LineRecords implements RecordSource {
    private final Lines lines;
    private final String topic;
    private final boolean parsesKey;
    private final boolean parsesHeaders;
    private final boolean lenient;
    private final Mark keySeparator;
    private final Mark headersDelimiter;
    private final Mark headersSeparator;
    private final Mark headerKeySeparator;
    private final Pattern betweenHeaders;
    private final @Nullable String nullMarker;

    /** A separator, with a char for each of its bytes, as {@link Lines} has them. */
    private record Mark(String property, String text) {
        static Mark of(Knobs knobs, String property, String unlessGiven) {
            String text = knobs.text(property).orElse(unlessGiven);
            if (text.isEmpty()) {
                throw new ToolException("The property " + property + " is empty.");
            }
            return new Mark(property, asInLines(text));
        }
    }

    /** {@code head} is null if the separator is missing, and that is allowed. */
    private record Cut(@Nullable String head, String rest) {}

    LineRecords(Lines lines, Knobs knobs) {
        this.lines = lines;
        topic = knobs.text("topic").orElseThrow();
        parsesKey = knobs.isOn("parse.key", false);
        parsesHeaders = knobs.isOn("parse.headers", false);
        lenient = knobs.isOn("ignore.error", false);
        keySeparator = Mark.of(knobs, "key.separator", "\t");
        headersDelimiter = Mark.of(knobs, "headers.delimiter", "\t");
        headersSeparator = Mark.of(knobs, "headers.separator", ",");
        headerKeySeparator = Mark.of(knobs, "headers.key.separator", ":");
        nullMarker = knobs.text("null.marker").map(LineRecords::asInLines).orElse(null);
        try {
            // Kafka's reader takes this one separator for a regular expression, so scripts escape it.
            betweenHeaders = Pattern.compile(headersSeparator.text());
        } catch (PatternSyntaxException e) {
            throw new ToolException(
                    "The property headers.separator is no regular expression: " + e.getDescription() + ".");
        }
        if (parsesHeaders) {
            requireDifferent(headersDelimiter, headersSeparator);
            requireDifferent(headersDelimiter, headerKeySeparator);
            requireDifferent(headersSeparator, headerKeySeparator);
        }
        if (nullMarker != null) {
            Mark marker = new Mark("null.marker", nullMarker);
            List.of(keySeparator, headersDelimiter, headersSeparator, headerKeySeparator)
                    .forEach(separator -> requireDifferent(marker, separator));
        }
    }

    @Override
    public @Nullable ProducerRecord<byte[], byte[]> next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return null;
        }
        Cut headers = parsesHeaders ? cut(line, headersDelimiter) : new Cut(null, line);
        Cut key = parsesKey ? cut(headers.rest(), keySeparator) : new Cut(null, headers.rest());
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, bytes(key.head()), bytes(key.rest()));
        if (headers.head() != null && !headers.head().equals(nullMarker)) {
            betweenHeaders.splitAsStream(headers.head()).forEach(header -> addHeader(record, header));
        }
        return record;
    }

    private void addHeader(ProducerRecord<byte[], byte[]> record, String header) {
        Cut pair = cut(header, headerKeySeparator);
        byte[] name = bytes(requireNonNullElse(pair.head(), header));
        if (name == null) {
            throw new ToolException("the name of a header is the null.marker");
        }
        record.headers().add(new String(name, UTF_8), pair.head() == null ? null : bytes(pair.rest()));
    }

    private Cut cut(String text, Mark separator) {
        int at = text.indexOf(separator.text());
        if (at >= 0) {
            return new Cut(
                    text.substring(0, at), text.substring(at + separator.text().length()));
        }
        if (!lenient) {
            throw new ToolException("it lacks the " + separator.property() + " "
                    + UserText.quote(new String(separator.text().getBytes(ISO_8859_1), UTF_8)));
        }
        return new Cut(null, text);
    }

    private byte @Nullable [] bytes(@Nullable String text) {
        return text == null || text.equals(nullMarker) ? null : text.getBytes(ISO_8859_1);
    }

    private static String asInLines(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private static void requireDifferent(Mark one, Mark other) {
        if (one.text().equals(other.text())) {
            throw new ToolException("The properties " + one.property() + " and " + other.property() + " must differ.");
        }
    }
}
