package io.klamm.coordinator.format;

import com.google.common.base.CharMatcher;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** A client's regular expression, in RE2's syntax. Matching a name takes time in proportion to the name times the program. */
public final class ClientPattern {
    public static final int MAX_CHARS = 4096;
    public static final int MAX_INSTRUCTIONS = 5000;

    /** The compiler writes counted repetitions out, so nested ones are refused before it sees them. */
    private static final int MAX_EXPANSION = 50_000;

    private static final Pattern COUNTED = Pattern.compile("\\{(\\d{1,9})(?:,(\\d{0,9}))?\\}");
    private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\[pP]");

    /** A repetition after one of these may be of more than one character. {@code E} ends a quotation. */
    private static final CharMatcher ENDS_COMPOUND = CharMatcher.anyOf(")}*+?E");

    private static final int INSTRUCTION_BYTES = 200;
    private static final int UNICODE_CLASS_BYTES = 8192;

    private final Pattern pattern;
    private final long sizeBytes;

    private ClientPattern(Pattern pattern) {
        this.pattern = pattern;
        long bytes = (long) pattern.programSize() * INSTRUCTION_BYTES;
        for (Matcher classes = UNICODE_CLASS.matcher(pattern.pattern()); classes.find(); ) {
            bytes += UNICODE_CLASS_BYTES;
        }
        this.sizeBytes = bytes;
    }

    /** Throws an {@code IllegalArgumentException}, with words that go after the expression, if it is malformed or too costly. */
    public static ClientPattern compile(String regex) {
        if (regex.length() > MAX_CHARS) {
            throw new IllegalArgumentException("has " + regex.length() + " characters; the limit is " + MAX_CHARS);
        }
        // RE2/J never ends folding the case of some letters beyond ASCII.
        if (!CharMatcher.ascii().matchesAllOf(regex) || regex.contains("\\x{")) {
            throw new IllegalArgumentException("has \\x{...} or a character beyond ASCII, which are not served");
        }
        if (expandsTooFar(regex)) {
            throw new IllegalArgumentException("has counted repetitions that multiply to more than " + MAX_EXPANSION);
        }
        Pattern pattern;
        try {
            pattern = Pattern.compile(regex);
        } catch (PatternSyntaxException malformed) {
            throw new IllegalArgumentException("is malformed: " + malformed.getDescription(), malformed);
        }
        if (pattern.programSize() > MAX_INSTRUCTIONS) {
            throw new IllegalArgumentException(
                    "compiles to " + pattern.programSize() + " instructions; the limit is " + MAX_INSTRUCTIONS);
        }
        return new ClientPattern(pattern);
    }

    /** Needs no parser, since it takes a repeated group for all that came before it. */
    private static boolean expandsTooFar(String regex) {
        long size = 0;
        int counted = 0;
        for (Matcher repeat = COUNTED.matcher(regex); repeat.find() && size <= MAX_EXPANSION; counted = repeat.end()) {
            String most = repeat.group(2);
            long times = Math.max(1, Long.parseLong(most == null || most.isEmpty() ? repeat.group(1) : most));
            size += repeat.start() - counted;
            boolean compound = repeat.start() > 0 && ENDS_COMPOUND.matches(regex.charAt(repeat.start() - 1));
            size = compound ? size * times : size + times;
        }
        return size > MAX_EXPANSION;
    }

    /** The whole name must match. */
    public boolean matches(String name) {
        return pattern.matches(name);
    }

    public long sizeBytes() {
        return sizeBytes;
    }
}
