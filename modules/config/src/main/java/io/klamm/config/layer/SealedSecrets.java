package io.klamm.config.layer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.key.Values;
import io.klamm.config.value.BadValueException;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.kafka.common.config.types.Password;

/** Encrypts the secrets that are set at run time, in the form that Kafka keeps in ZooKeeper. */
public final class SealedSecrets {
    private static final int SALT_BYTES = 256;
    private static final int MAX_ITERATIONS = 10_000_000;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Values settings;

    public SealedSecrets(Values settings) {
        this.settings = settings;
    }

    public boolean canSeal() {
        return settings.isSet(SecurityKeys.PASSWORD_ENCODER_SECRET);
    }

    /** Throws {@link BadValueException} if the broker's settings do not allow it. */
    public String seal(String secret) {
        Password passphrase = settings.find(SecurityKeys.PASSWORD_ENCODER_SECRET)
                .orElseThrow(
                        () -> new BadValueException("a secret can be stored only if password.encoder.secret is set"));
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("salt", encode(salt));
        parts.put(
                "keyFactoryAlgorithm",
                settings.find(SecurityKeys.PASSWORD_ENCODER_KEYFACTORY_ALGORITHM)
                        .orElse("PBKDF2WithHmacSHA512"));
        parts.put("cipherAlgorithm", settings.get(SecurityKeys.PASSWORD_ENCODER_CIPHER_ALGORITHM));
        parts.put(
                "keyLength",
                settings.get(SecurityKeys.PASSWORD_ENCODER_KEY_LENGTH).toString());
        parts.put(
                "iterations",
                settings.get(SecurityKeys.PASSWORD_ENCODER_ITERATIONS).toString());
        parts.put("passwordLength", Integer.toString(secret.length()));
        try {
            Cipher cipher = Cipher.getInstance(part(parts, "cipherAlgorithm"));
            cipher.init(Cipher.ENCRYPT_MODE, keyOf(parts, passphrase));
            parts.put("encryptedPassword", encode(cipher.doFinal(secret.getBytes(UTF_8))));
            parts.put("initializationVector", encode(cipher.getIV()));
            if (cipher.getAlgorithm().contains("/GCM/")) {
                parts.put(
                        "authenticationTagLength",
                        Integer.toString(cipher.getParameters()
                                .getParameterSpec(GCMParameterSpec.class)
                                .getTLen()));
            }
        } catch (GeneralSecurityException e) {
            throw new BadValueException("the password.encoder keys cannot encrypt it: " + e.getMessage());
        }
        return Joiner.on(',').withKeyValueSeparator(':').join(parts);
    }

    /** Nothing if the passphrase in {@code key} is not set, or is not the one that sealed it. */
    public Optional<String> open(String sealed, ConfigKey<Password> key) {
        Optional<Password> passphrase = settings.find(key);
        if (passphrase.isEmpty()) {
            return Optional.empty();
        }
        try {
            Map<String, String> parts =
                    Splitter.on(',').trimResults().withKeyValueSeparator(':').split(sealed);
            byte[] vector = decode(parts, "initializationVector");
            Cipher cipher = Cipher.getInstance(part(parts, "cipherAlgorithm"));
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    keyOf(parts, passphrase.get()),
                    parts.containsKey("authenticationTagLength")
                            ? new GCMParameterSpec(Integer.parseInt(part(parts, "authenticationTagLength")), vector)
                            : new IvParameterSpec(vector));
            String secret = new String(cipher.doFinal(decode(parts, "encryptedPassword")), UTF_8);
            return Optional.of(secret).filter(text -> text.length() == Integer.parseInt(part(parts, "passwordLength")));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static SecretKeySpec keyOf(Map<String, String> parts, Password passphrase) throws GeneralSecurityException {
        int iterations = Math.min(MAX_ITERATIONS, Integer.parseInt(part(parts, "iterations")));
        PBEKeySpec spec = new PBEKeySpec(
                passphrase.value().toCharArray(),
                decode(parts, "salt"),
                iterations,
                Integer.parseInt(part(parts, "keyLength")));
        byte[] key = SecretKeyFactory.getInstance(part(parts, "keyFactoryAlgorithm"))
                .generateSecret(spec)
                .getEncoded();
        return new SecretKeySpec(key, part(parts, "cipherAlgorithm").replaceFirst("/.*", ""));
    }

    private static String part(Map<String, String> parts, String name) {
        return parts.getOrDefault(name, "");
    }

    private static byte[] decode(Map<String, String> parts, String name) {
        return Base64.getDecoder().decode(part(parts, name));
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
