package io.klamm.tools.configs;

import io.klamm.tools.frame.ToolException;
import java.security.NoSuchAlgorithmException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.security.scram.internals.ScramCredentialUtils;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;

/** A SCRAM credential as {@code --add-config} gives it: {@code SCRAM-SHA-256=[iterations=8192,password=secret]}. */
record Credential(ScramMechanism mechanism, int iterations, String password) {
    private static final Pattern FORM =
            Pattern.compile("(?:iterations=([0-9]{1,9}),)?password=(.+?)(?:,iterations=([0-9]{1,9}))?", Pattern.DOTALL);

    static boolean isKey(String key) {
        return ScramMechanism.isScram(key);
    }

    static Credential parse(Entity owner, String key, String text) {
        if (!owner.isUserAlone()) {
            throw new ToolException(key + " can be set only for one user, by name and without a client.");
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new ToolException(key + " must be [password=...] or [iterations=N,password=...].");
        }
        ScramMechanism mechanism = ScramMechanism.forMechanismName(key);
        String given = parts.group(1) == null ? parts.group(3) : parts.group(1);
        int iterations = given == null ? mechanism.minIterations() : Integer.parseInt(given);
        if (iterations < mechanism.minIterations() || iterations > mechanism.maxIterations()) {
            throw new ToolException("The iterations of " + key + " are " + iterations + "; they must be from "
                    + mechanism.minIterations() + " to " + mechanism.maxIterations() + ".");
        }
        return new Credential(mechanism, iterations, parts.group(2));
    }

    /** What a znode holds for it, under a new salt. */
    String stored() {
        try {
            return ScramCredentialUtils.credentialToString(
                    new ScramFormatter(mechanism).generateCredential(password, iterations));
        } catch (NoSuchAlgorithmException e) {
            throw new ToolException("This Java cannot make a credential for " + mechanism.mechanismName(), e);
        }
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return mechanism.mechanismName();
    }
}
