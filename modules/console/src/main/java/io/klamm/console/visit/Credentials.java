package io.klamm.console.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.klamm.core.text.UserText;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/**
 * What a visitor has typed.
 *
 * @param token whether {@code user} and {@code password} are a delegation token's id and HMAC
 */
public record Credentials(String mechanism, String user, String password, boolean token) {
    private static final int MAX_CHARS = 1_000;

    /**
     * Reads a URL-encoded form.
     *
     * @throws Refusal if the form is faulty, or {@code entrance} does not take it
     */
    public static Credentials of(String form, Entrance entrance) {
        Map<String, String> fields = new HashMap<>();
        try {
            Splitter.on('&')
                    .withKeyValueSeparator('=')
                    .split(form)
                    .forEach((name, text) -> fields.put(name, URLDecoder.decode(text, UTF_8)));
        } catch (IllegalArgumentException malformed) {
            throw new Refusal(400, "The login is no URL-encoded form.");
        }
        Credentials given = new Credentials(
                field(fields, "mechanism"),
                field(fields, "user"),
                field(fields, "password"),
                fields.containsKey("token"));
        if (!entrance.mechanisms().contains(given.mechanism)) {
            throw new Refusal(400, "The mechanism must be one of " + entrance.mechanisms() + ".");
        }
        if (given.token && given.mechanism.equals(Entrance.PLAIN)) {
            throw new Refusal(400, "A delegation token needs SCRAM.");
        }
        return given;
    }

    private static String field(Map<String, String> fields, String name) {
        String text = fields.getOrDefault(name, "");
        if (text.isEmpty()
                || text.length() > MAX_CHARS
                || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
            throw new Refusal(
                    400, "The " + name + " must have 1 to " + MAX_CHARS + " characters, and no control character.");
        }
        return text;
    }

    Map<String, Object> clientSettings() {
        Class<?> module = mechanism.equals(Entrance.PLAIN) ? PlainLoginModule.class : ScramLoginModule.class;
        String entry = module.getName() + " required username=" + quoted(user) + " password=" + quoted(password)
                + (token ? " tokenauth=true;" : ";");
        return Map.of(SaslConfigs.SASL_MECHANISM, mechanism, SaslConfigs.SASL_JAAS_CONFIG, new Password(entry));
    }

    /** Nothing that was typed may end the string, and go on to name a login module. */
    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return UserText.quote(user) + " with " + mechanism;
    }
}
