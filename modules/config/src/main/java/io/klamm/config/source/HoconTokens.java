package io.klamm.config.source;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits HOCON into tokens, losing no character. */
final class HoconTokens {
    enum Kind {
        BLANK,
        NEWLINE,
        COMMENT,
        QUOTED,
        SUBSTITUTION,
        WORD,
        /** One character with a meaning of its own, or {@code +=}. */
        SIGN,
        END
    }

    record Token(Kind kind, String text, String place) {
        boolean is(String sign) {
            return kind == Kind.SIGN && text.equals(sign);
        }

        boolean isText() {
            return kind == Kind.WORD || kind == Kind.QUOTED;
        }
    }

    private static final List<Kind> GROUPS =
            List.of(Kind.BLANK, Kind.NEWLINE, Kind.COMMENT, Kind.QUOTED, Kind.SUBSTITUTION, Kind.WORD, Kind.SIGN);
    private static final Pattern TOKEN = Pattern.compile("([\\h\\f\\x0B\\uFEFF]++)|(\\n)|((?:#|//)[^\\n]*+)"
            + "|(\"\"\"(?s:.*?)\"\"\"+|\"(?:[^\"\\\\\\n]++|\\\\[^\\n])*+\")"
            + "|(\\$\\{[^}\\n]*+})"
            + "|((?:[^\\s\\h$\"{}\\[\\]:=,+#`^?!@*&\\\\/]++|/(?!/)|(?<=\\d[eE])\\+)++)"
            + "|(\\+=|(?s:.))");

    private final List<Token> tokens = new ArrayList<>();
    private int next;

    HoconTokens(Path file, String text) {
        int line = 1;
        String place = file + ":" + line;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            int group = 1;
            while (token.start(group) < 0) {
                group++;
            }
            tokens.add(new Token(GROUPS.get(group - 1), token.group(), place));
            int lineEnds = CharMatcher.is('\n').countIn(token.group());
            if (lineEnds > 0) {
                line += lineEnds;
                place = file + ":" + line;
            }
        }
        tokens.add(new Token(Kind.END, "", place));
    }

    Token peek() {
        return tokens.get(next);
    }

    Token take() {
        Token token = peek();
        next = Math.min(next + 1, tokens.size() - 1);
        return token;
    }

    void skipBlanks() {
        while (peek().kind() == Kind.BLANK) {
            take();
        }
    }

    /** Skips line ends and comments too. */
    void skipSpace() {
        while (peek().kind() == Kind.BLANK || peek().kind() == Kind.NEWLINE || peek().kind() == Kind.COMMENT) {
            take();
        }
    }

    void skipLine() {
        while (peek().kind() != Kind.NEWLINE && peek().kind() != Kind.END) {
            take();
        }
    }
}
