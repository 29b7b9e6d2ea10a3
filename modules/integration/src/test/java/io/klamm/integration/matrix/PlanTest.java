package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Multimaps;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the matrix covers, and how its cells are chosen. */
class PlanTest {
    private final List<Cell> cells = Plan.cells();

    @Test
    void eachValueOfEachAxisAppears() {
        assertThat(cells).extracting(Cell::cluster).contains(Kind.values());
        assertThat(cells).extracting(Cell::jdk).contains(Jdk.values());
        assertThat(onJdk17()).extracting(Cell::fault).contains(Fault.values());
        assertThat(onJdk17()).extracting(Cell::client).contains(Client.values());
        assertThat(onJdk17()).extracting(Cell::codec).contains(Codec.values());
        assertThat(onJdk17()).extracting(Cell::security).contains(Security.values());
    }

    @Test
    void eachClientMeetsEachCodecThatItHas() {
        assertThat(pairsMissing(Client.values(), Cell::client, Codec.values(), Cell::codec))
                .containsExactlyInAnyOrder("java-1.1.1/zstd", "kafkajs/snappy", "kafkajs/lz4", "kafkajs/zstd");
    }

    @Test
    void eachClusterMeetsEachFaultThatCanStrikeIt() {
        assertThat(pairsMissing(Kind.values(), Cell::cluster, Fault.values(), Cell::fault))
                .containsExactlyInAnyOrder(
                        "single/kill-two",
                        "single/kill-all",
                        "single/kill-in-reassignment",
                        "single/zookeeper-loss",
                        "single/cut",
                        "single/one-way-cut");
    }

    @Test
    void eachRoundBeginsWithAPilotInTheTestsJvmAndSharesNoTopic() {
        assertThat(Multimaps.asMap(Multimaps.index(cells, cell -> List.of(cell.cluster(), cell.jdk(), cell.fault())))
                        .values())
                .allSatisfy(round -> {
                    assertThat(round.get(0).client()).isEqualTo(Client.JAVA_4_4_0);
                    assertThat(round).extracting(Cell::topic).doesNotHaveDuplicates();
                });
    }

    @Test
    void aSelectionIsAnyOfItsChoicesEachWithAllItsLabels() {
        assertThat(Plan.select("")).isEqualTo(cells);
        assertThat(Plan.select("gzip/kafkajs, jdk-25/zstd"))
                .extracting(Cell::name)
                .containsExactly(
                        "single/jdk-17/kill/kafkajs/gzip/plaintext", "single/jdk-25/kill/java-4.4.0/zstd/plaintext");
    }

    @Test
    void aChoiceThatMatchesNothingIsRefusedWithTheNamesOfAllCells() {
        assertThatThrownBy(() -> Plan.select("kill,single/cut"))
                .hasMessageContainingAll("\"single/cut\"", cells.get(0).name());
    }

    /** The coverage must not depend on a JDK that may be absent. */
    private List<Cell> onJdk17() {
        return cells.stream().filter(cell -> cell.jdk() == Jdk.JDK_17).toList();
    }

    private <A extends Enum<A>, B extends Enum<B>> List<String> pairsMissing(
            A[] firsts, Function<Cell, A> first, B[] seconds, Function<Cell, B> second) {
        return Stream.of(firsts)
                .flatMap(a -> Stream.of(seconds)
                        .filter(b -> onJdk17().stream()
                                .noneMatch(cell -> first.apply(cell).equals(a)
                                        && second.apply(cell).equals(b)))
                        .map(b -> Cell.label(a) + "/" + Cell.label(b)))
                .toList();
    }
}
