package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.klamm.integration.fixture.Load.Placed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives the cells' check doctored histories of four records. Even numbers go to one partition, odd ones to another. */
class TallyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | 0 2 1 3     | 1 0 3 2     |
            true  | 0 2 1       | 0 2 1       | 1 lost, first [3]
            false | 0 2 1       | 0 2 1       | 1 lost, first [3]
            true  | 0 2 4 1 3   | 0 2 4 1 3   | 1 stored but never sent, first [4]
            true  | 0 2 2 1 3   | 0 2 2 1 3   | 1 stored twice, first [2]
            false | 0 2 0 2 1 3 | 0 2 0 2 1 3 |
            true  | 2 0 1 3     | 2 0 1 3     | partition 0 is stored out of order
            false | 2 0 2 1 3   | 2 0 2 1 3   | partition 0 is stored out of order
            true  | 0 2 1 3     | 0 2 1       | 1 not read, first [3]
            false | 0 2 2 1 3   | 0 2 1 3     | 1 not read, first [2]
            false | 0 2 1 3     | 0 2 2 1 3   | 1 read too often, first [2]
            true  | 0 2 1 3     | 0 2 3 1     | partition 1 was read out of order
            """)
    void findsWhatIsWrongAndNothingElse(boolean idempotent, String stored, String read, String violation) {
        List<Placed> log = Streams.mapWithIndex(
                        numbers(stored).stream(), (number, offset) -> new Placed(number % 2, offset, number))
                .toList();

        assertThat(new Tally(4, log, numbers(read)).violations(idempotent))
                .isEqualTo(Stream.ofNullable(violation).toList());
    }

    private static List<Integer> numbers(String text) {
        return Splitter.on(' ').splitToStream(text).map(Integer::valueOf).toList();
    }
}
