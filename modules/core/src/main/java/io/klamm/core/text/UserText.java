package io.klamm.core.text;

import org.jspecify.annotations.Nullable;

/** Makes a client's text safe to put in a log line or an error message. */
public final class UserText {
    private static final int MAX_CHARS = 256;

    private UserText() {}

    /** In double quotes, on one line, and cut after 256 characters. */
    public static String quote(@Nullable String text) {
        if (text == null) {
            return "null";
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < Math.min(text.length(), MAX_CHARS); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append(text.length() > MAX_CHARS ? "...\"" : "\"").toString();
    }
}
