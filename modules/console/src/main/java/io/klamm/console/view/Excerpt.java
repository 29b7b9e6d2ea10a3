package io.klamm.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.HexFormat;

/**
 * The start of a key or a value.
 *
 * @param text the bytes as UTF-8, or else in hexadecimal
 * @param sizeBytes of the whole
 */
public record Excerpt(String text, boolean hex, int sizeBytes, boolean cut) {
    private static final CharMatcher UNREADABLE = CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\t\r\n"));

    static Excerpt of(byte[] start, int sizeBytes) {
        boolean cut = start.length < sizeBytes;
        CharBuffer text = CharBuffer.allocate(start.length);
        // A character that the cut has split is no error.
        boolean hex =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(start), text, !cut).isError()
                        || UNREADABLE.matchesAnyOf(text.flip());
        return new Excerpt(hex ? HexFormat.ofDelimiter(" ").formatHex(start) : text.toString(), hex, sizeBytes, cut);
    }
}
