package io.klamm.config.source;

import java.util.List;

/**
 * One assignment in a HOCON file, under its full path.
 *
 * @param operator {@code =} or {@code +=}
 * @param parts the value's tokens, with an array's brackets and commas; none for an empty object
 * @param scope the path of the object into which its file was included
 */
record HoconField(String path, String operator, List<HoconTokens.Token> parts, String place, String scope) {
    /** The paths that its substitutions name. */
    List<Reference> references() {
        return parts.stream()
                .filter(part -> part.kind() == HoconTokens.Kind.SUBSTITUTION)
                .map(Reference::of)
                .toList();
    }

    record Reference(String path, boolean optional) {
        static Reference of(HoconTokens.Token token) {
            String inside = token.text().substring(2, token.text().length() - 1).trim();
            boolean optional = inside.startsWith("?");
            return new Reference(
                    inside.substring(optional ? 1 : 0).replace("\"", "").trim(), optional);
        }
    }
}
