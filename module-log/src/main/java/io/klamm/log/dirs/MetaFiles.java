package io.klamm.log.dirs;

import com.google.common.primitives.Ints;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.TreeMap;

/** The {@code meta.properties} of some log dirs. Its methods throw {@link BootException} for what cannot be used. */
record MetaFiles(Map<Path, Properties> byDir) {
    static final String FILE = "meta.properties";

    /** Empty if the dir has no such file. */
    static Properties read(Path dir) throws IOException {
        Path file = dir.resolve(FILE);
        Properties meta = new Properties();
        if (Files.exists(file)) {
            try (InputStream content = Files.newInputStream(file)) {
                meta.load(content);
            } catch (IllegalArgumentException e) {
                throw new BootException(file + " is garbled: " + e.getMessage(), e);
            }
        }
        if (!meta.getProperty("version", "0").trim().equals("0")) {
            throw new BootException(dir + " holds the data of Kafka in KRaft mode, which Klamm cannot take over: its "
                    + FILE + " is not of version 0. Use other log.dirs, and copy the records with MirrorMaker.");
        }
        return meta;
    }

    OptionalInt brokerId() {
        Optional<String> stored = agreed("broker.id");
        Integer id = stored.map(Ints::tryParse).orElse(null);
        if (stored.isPresent() && id == null) {
            throw new BootException(
                    FILE + " in log.dirs has the broker.id " + UserText.quote(stored.get()) + ", which is no number.");
        }
        return id == null ? OptionalInt.empty() : OptionalInt.of(id);
    }

    Optional<String> clusterId() {
        return agreed("cluster.id");
    }

    private Optional<String> agreed(String key) {
        Map<String, Path> dirsByValue = new TreeMap<>();
        byDir.forEach((dir, meta) -> {
            String value = meta.getProperty(key);
            if (value != null) {
                dirsByValue.put(value.trim(), dir);
            }
        });
        if (dirsByValue.size() > 1) {
            throw new BootException("The folders of log.dirs belong to different brokers; " + FILE + " gives the " + key
                    + " " + dirsByValue + ".");
        }
        return dirsByValue.keySet().stream().findFirst();
    }
}
