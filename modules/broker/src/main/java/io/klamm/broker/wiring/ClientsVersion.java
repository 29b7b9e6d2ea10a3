package io.klamm.broker.wiring;

import io.klamm.core.lifecycle.BootException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.apache.kafka.common.KafkaException;

/** The broker uses classes of {@code kafka-clients} that change with each minor release. */
public final class ClientsVersion {
    private static final String NEEDED = "4.4";

    private ClientsVersion() {}

    /** Throws {@link BootException} if the broker would link against another release. A repackaged jar passes. */
    public static void require() {
        Properties facts = new Properties();
        try (InputStream in = KafkaException.class.getResourceAsStream("/kafka/kafka-version.properties")) {
            if (in != null) {
                facts.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String found = facts.getProperty("version");
        if (found != null && !found.startsWith(NEEDED + ".")) {
            throw new BootException(
                    "Klamm needs kafka-clients " + NEEDED + ", but this program has " + found
                            + ": use that release, or start the broker through the jar of klamm-testkit, which brings its own.");
        }
    }
}
