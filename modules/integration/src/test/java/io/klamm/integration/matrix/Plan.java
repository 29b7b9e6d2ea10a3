package io.klamm.integration.matrix;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which cells there are. Each cluster meets each fault once, in a round. The newest Java client takes part in every round,
 * with codec and security in rotation. Each other client joins one round, with all of its codecs at once.
 */
final class Plan {
    static final String SELECTION = "klamm.matrix.cells";

    private static final Map<Kind, Map<Fault, Client>> GUESTS = Map.of(
            Kind.SINGLE,
                    Map.of(
                            Fault.KILL, Client.KAFKAJS,
                            Fault.PAUSE, Client.TOOLS_4_4_0,
                            Fault.FAILED_DISK, Client.JAVA_2_3_1,
                            Fault.FULL_DISK, Client.LIBRDKAFKA,
                            Fault.ROLLING_RESTART, Client.MIRRORMAKER),
            Kind.EMBEDDED,
                    Map.of(
                            Fault.KILL, Client.JAVA_1_1_1,
                            Fault.PAUSE, Client.JAVA_3_9_2,
                            Fault.CUT, Client.STREAMS),
            Kind.EXTERNAL,
                    Map.of(
                            Fault.KILL, Client.KAFKA_PYTHON,
                            Fault.ZOOKEEPER_LOSS, Client.TOOLS_2_3_1,
                            Fault.ROLLING_RESTART, Client.CONNECT));

    private Plan() {}

    /** The cells of a round follow each other. */
    static List<Cell> cells() {
        List<Cell> cells = new ArrayList<>();
        Iterator<Codec> codecs = Iterators.cycle(Codec.values());
        // With a secured listener an embedded ZooKeeper would shut out the old tools' way to reassign.
        Iterator<Security> securities = Iterators.cycle(Security.values());
        for (Kind cluster : Kind.values()) {
            for (Fault fault : Fault.values()) {
                if (fault.canStrike(cluster)) {
                    Security security = cluster == Kind.EXTERNAL ? securities.next() : Security.PLAINTEXT;
                    cells.add(new Cell(cluster, Jdk.JDK_17, fault, Client.JAVA_4_4_0, codecs.next(), security));
                    Optional.ofNullable(GUESTS.get(cluster).get(fault))
                            .ifPresent(guest -> cells.addAll(withEachCodec(cluster, Jdk.JDK_17, fault, guest)));
                }
            }
        }
        // A new JDK bears most on the codecs' native code.
        cells.addAll(withEachCodec(Kind.SINGLE, Jdk.JDK_25, Fault.KILL, Client.JAVA_4_4_0));
        return cells;
    }

    private static List<Cell> withEachCodec(Kind cluster, Jdk jdk, Fault fault, Client client) {
        return client.codecs().stream()
                .map(codec -> new Cell(cluster, jdk, fault, client, codec, Security.PLAINTEXT))
                .toList();
    }

    /** {@code selection} has choices between commas. A choice is labels between slashes, all of which a cell must have. */
    static List<Cell> select(String selection) {
        List<Cell> all = cells();
        if (selection.isBlank()) {
            return all;
        }
        Set<Cell> chosen = new HashSet<>();
        for (String choice : Splitter.on(',').trimResults().split(selection)) {
            List<Cell> matching = all.stream()
                    .filter(cell -> cell.labels().containsAll(Splitter.on('/').splitToList(choice)))
                    .toList();
            if (matching.isEmpty()) {
                throw new IllegalArgumentException("No cell matches \"" + choice + "\" of " + SELECTION
                        + ". The cells are:\n" + all.stream().map(Cell::name).collect(joining("\n")));
            }
            chosen.addAll(matching);
        }
        return all.stream().filter(chosen::contains).toList();
    }
}
