package io.klamm.core.http;

import io.klamm.core.text.UserText;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One request, whole.
 *
 * @param rawPath as it was sent, without the query; a route whose paths hold names splits this one, then decodes
 * @param path with its escapes decoded
 * @param query decoded
 * @param headers by their names in lower case; the values of a repeated one are joined by commas
 * @param body read as UTF-8; at most 16 KiB
 */
public record HttpCall(
        String method,
        String rawPath,
        String path,
        Map<String, List<String>> query,
        Map<String, String> headers,
        String body,
        InetSocketAddress peer) {

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The first value of a query parameter. */
    public Optional<String> parameter(String name) {
        return query.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** Whether it is a GET or a HEAD. */
    public boolean onlyReads() {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** Headers and body may hold secrets. */
    @Override
    public String toString() {
        return UserText.quote(method + " " + rawPath) + " from " + peer;
    }
}
