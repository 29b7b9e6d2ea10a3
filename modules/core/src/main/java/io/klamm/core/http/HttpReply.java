package io.klamm.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One reply, whole. The listener adds {@code Content-Length} and {@code Connection}.
 *
 * @param body its remaining bytes are sent, and its position is left alone, so that a reply can be sent many times
 */
public record HttpReply(int status, Map<String, String> headers, ByteBuffer body) {

    public static HttpReply of(int status, String contentType, byte[] body) {
        return new HttpReply(status, Map.of("Content-Type", contentType), ByteBuffer.wrap(body));
    }

    /** One line of plain text. */
    public static HttpReply text(int status, String line) {
        return of(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
    }

    /** The refusal of a method other than GET and HEAD. */
    public static HttpReply readOnly() {
        return text(405, "Only GET and HEAD are served here.").with("Allow", "GET, HEAD");
    }

    public HttpReply with(String header, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new HttpReply(status, more, body);
    }
}
