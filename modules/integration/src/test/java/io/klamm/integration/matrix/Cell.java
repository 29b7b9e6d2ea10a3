package io.klamm.integration.matrix;

import io.klamm.integration.fixture.ProcessCluster.Kind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One value of each axis: a client writes numbered records through a fault, and a group reads them. */
record Cell(Kind cluster, Jdk jdk, Fault fault, Client client, Codec codec, Security security) {
    /** Such as {@code scram-sha-256}. */
    static String label(Enum<?> value) {
        return value.name()
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=\\d)_(?=\\d)", ".")
                .replace('_', '-');
    }

    List<String> labels() {
        return Stream.<Enum<?>>of(cluster, jdk, fault, client, codec, security)
                .map(Cell::label)
                .toList();
    }

    /** Its labels, with slashes between them. */
    String name() {
        return String.join("/", labels());
    }

    String topic() {
        return Job.TOPIC_PREFIX + "." + label(fault) + "." + label(client) + "." + label(codec);
    }
}
