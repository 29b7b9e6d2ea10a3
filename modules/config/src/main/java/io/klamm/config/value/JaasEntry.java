package io.klamm.config.value;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Set;
import org.apache.kafka.common.config.types.Password;

/** Checks the grammar of {@code sasl.jaas.config} without loading the login module. No message repeats any of it. */
public final class JaasEntry {
    public static final Shape<Password> SHAPE = new Shape<>("Module flag option=\"value\"...;", JaasEntry::check);

    private static final Set<String> FLAGS = Set.of("required", "requisite", "sufficient", "optional");

    private final StreamTokenizer tokens;

    private JaasEntry(String text) {
        tokens = new StreamTokenizer(new StringReader(text));
        tokens.slashSlashComments(true);
        tokens.slashStarComments(true);
        "-_$".chars().forEach(c -> tokens.wordChars(c, c));
    }

    private static void check(Password entry) {
        try {
            JaasEntry parser = new JaasEntry(entry.value());
            while (parser.tokens.nextToken() != StreamTokenizer.TT_EOF) {
                parser.module();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void module() throws IOException {
        require(tokens.sval != null, "it must start with the class of a login module");
        tokens.nextToken();
        require(
                tokens.sval != null && FLAGS.contains(tokens.sval.toLowerCase(Locale.ROOT)),
                "the class must be followed by required, requisite, sufficient or optional");
        while (tokens.nextToken() != ';') {
            require(
                    tokens.ttype != StreamTokenizer.TT_EOF,
                    "its closing semicolon is missing (a blank after a backslash ends a value early)");
            require(
                    tokens.sval != null && tokens.nextToken() == '=',
                    "each option must be name=\"value\", and a semicolon must end them");
            tokens.nextToken();
            require(tokens.sval != null, "an option has no value, or one that needs double quotes");
        }
    }

    private static void require(boolean holds, String cause) {
        if (!holds) {
            throw new BadValueException("the JAAS entry does not parse: " + cause);
        }
    }
}
