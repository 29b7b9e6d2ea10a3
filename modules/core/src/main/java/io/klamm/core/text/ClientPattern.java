package io.klamm.core.text;

/** A client's regular expression, in RE2's syntax, which is matched in linear time. */
public final class ClientPattern {
    private final com.google.re2j.Pattern pattern;

    private ClientPattern(com.google.re2j.Pattern pattern) {
        this.pattern = pattern;
    }

    public static ClientPattern compile(String text) {
        return new ClientPattern(com.google.re2j.Pattern.compile(text));
    }

    public boolean matches(String text) {
        return pattern.matches(text);
    }
}
