package io.klamm.config.value;

import java.util.regex.Pattern;

/** Puts a user's text into a message: in double quotes, on one line, and cut if it is long. */
public final class Quote {
    private static final int MAX_CHARS = 300;

    /** A line that was appended to a file without a final line end becomes part of the value before it. */
    private static final Pattern GLUED_SECRET =
            Pattern.compile("(?s)((?:password|secret|\\.key|jaas\\.config)\\s*=).*");

    private Quote() {}

    public static String of(String written) {
        String text = GLUED_SECRET.matcher(written).replaceFirst("$1[hidden]");
        boolean cut = text.length() > MAX_CHARS;
        return '"' + oneLine(cut ? text.substring(0, MAX_CHARS) + "..." : text) + '"';
    }

    /** Escapes whatever would break a line or steer a terminal. */
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                line.append("\\n");
            } else if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
                line.append(String.format("\\u%04x", (int) c));
            } else {
                line.append(c);
            }
        }
        return line.toString();
    }
}
