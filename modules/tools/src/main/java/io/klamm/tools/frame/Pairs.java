package io.klamm.tools.frame;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads {@code key=value} pairs from flags and files. */
public final class Pairs {
    private Pairs() {}

    /** A value may hold further equals signs. A faulty pair is not repeated in the error, as it may be a secret. */
    public static Map<String, String> of(String flag, List<String> pairs) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals <= 0) {
                throw new ToolException("Each value of " + flag + " must have the form key=value.");
            }
            values.put(pair.substring(0, equals).strip(), pair.substring(equals + 1));
        }
        return values;
    }

    /** Reads a properties file as Kafka's tools do, in ISO 8859-1. */
    public static Map<String, String> inFile(Path file) {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            properties.load(in);
        } catch (IOException | IllegalArgumentException e) {
            throw new ToolException("The settings in " + file + " cannot be read", e);
        }
        Map<String, String> values = new TreeMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        return values;
    }
}
