package io.klamm.config.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a config file into lines, whatever its encoding and line ends. */
final class SourceText {
    /** For a file together with all that it includes. */
    static final int MAX_BYTES = 1 << 20;

    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final CharMatcher BINARY = CharMatcher.inRange('\0', '\b').or(CharMatcher.inRange('\016', '\031'));

    private SourceText() {}

    static List<String> lines(Path file) throws SourceException {
        byte[] bytes = read(file);
        boolean utf16 = bytes.length >= 2 && (bytes[0] & bytes[1] & 0xFE) == 0xFE && bytes[0] != bytes[1];
        String text = new String(bytes, utf16 ? StandardCharsets.UTF_16 : StandardCharsets.ISO_8859_1);
        if (BINARY.matchesAnyOf(text)) {
            throw new SourceException(file.toString(), "it is a binary file, or UTF-16 without a byte order mark");
        }
        String withoutMark = text.startsWith("\357\273\277") ? text.substring(3) : text;
        return Splitter.on(LINE_END)
                .splitToStream(withoutMark)
                .map(line -> utf16 ? line : decode(line))
                .toList();
    }

    private static byte[] read(Path file) throws SourceException {
        if (Files.isDirectory(file)) {
            throw new SourceException(file.toString(), "it is a folder, and a config file is needed");
        }
        try (InputStream content = Files.newInputStream(file)) {
            byte[] bytes = content.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw tooLarge(file.toString());
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new SourceException(file.toString(), "there is no such file");
        } catch (IOException e) {
            throw new SourceException(file.toString(), "it cannot be read: " + e);
        }
    }

    static SourceException tooLarge(String place) {
        return new SourceException(
                place, "it is too large; the size limit, with all includes, is " + MAX_BYTES + " bytes");
    }

    /** A line that is not UTF-8 is Latin-1, as Kafka reads all. */
    private static String decode(String latin1) {
        byte[] bytes = latin1.getBytes(StandardCharsets.ISO_8859_1);
        return Utf8.isWellFormed(bytes) ? new String(bytes, UTF_8) : latin1;
    }
}
