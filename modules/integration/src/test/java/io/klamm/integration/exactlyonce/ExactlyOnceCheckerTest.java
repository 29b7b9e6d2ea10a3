package io.klamm.integration.exactlyonce;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.exactlyonce.ExactlyOnceChecker.Kind;
import io.klamm.integration.exactlyonce.ExactlyOnceChecker.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One sound history, and that history doctored in each way that the checker is there to find. */
class ExactlyOnceCheckerTest {
    private static final String JOURNAL = """
            begun first 0 1
            committing first 0 1
            committed first 0 1
            begun aborted 2
            begun unheard 2
            committing unheard 2
            begun again 2
            committing again 2
            committed again 2
            begun last 3
            committing last 3
            """;
    private static final String SOUND = "first 0,first 1,again 2,last 3";

    @Test
    void aCommitThatWasNotAnsweredMayHaveEitherOutcome() {
        assertThat(check(SOUND, SOUND)).isEmpty();
    }

    @Test
    void anInputWithoutACopyIsLost() {
        String copies = SOUND.replace(",last 3", "");
        assertThat(check(copies, copies))
                .containsExactlyInAnyOrder(
                        new Violation(Kind.LOST, "input 3 in a"), new Violation(Kind.LOST, "input 3 in b"));
    }

    @Test
    void anAcknowledgedCommitIsLostEvenIfAnotherCopiedItsInput() {
        String copies = SOUND.replace("again", "unheard");
        assertThat(check(copies, copies)).containsExactly(new Violation(Kind.LOST, "again"));
    }

    @Test
    void aBatchThatIsStoredTwiceIsDoubled() {
        assertThat(check(SOUND, SOUND + ",last 3")).containsExactly(new Violation(Kind.DOUBLED, "input 3 in b"));
    }

    @Test
    void aCommitWithoutItsOffsetsDoublesItsInput() {
        String copies = SOUND + ",unheard 2";
        assertThat(check(copies, copies))
                .containsExactlyInAnyOrder(
                        new Violation(Kind.DOUBLED, "input 2 in a"), new Violation(Kind.DOUBLED, "input 2 in b"));
    }

    @Test
    void anAbortedTransactionMustNotBeRead() {
        String copies = SOUND + ",aborted 2";
        assertThat(check(copies, copies)).contains(new Violation(Kind.ABORTED_READ, "aborted"));
    }

    @Test
    void aTransactionInOneTopicOnlyIsHalfVisibleThoughEachInputHasOneCopy() {
        assertThat(check(SOUND, SOUND.replace("again", "unheard")))
                .containsExactlyInAnyOrder(
                        new Violation(Kind.HALF_VISIBLE, "again"), new Violation(Kind.HALF_VISIBLE, "unheard"));
    }

    @Test
    void aTransactionWithoutOneOfItsInputsIsHalfVisible() {
        String copies = SOUND.replace("first 1,", "");
        assertThat(check(copies, copies)).contains(new Violation(Kind.HALF_VISIBLE, "first"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stranger 9", "first 9"})
    void aCopyThatNobodyWroteIsInvented(String copy) {
        assertThat(check(SOUND, SOUND + "," + copy))
                .containsExactly(
                        new Violation(Kind.INVENTED, History.Copy.parse(copy).toString()));
    }

    private static List<Violation> check(String inA, String inB) {
        return ExactlyOnceChecker.check(
                new History(4, History.transactionsIn(JOURNAL), Map.of("a", copies(inA), "b", copies(inB))));
    }

    private static List<History.Copy> copies(String values) {
        return Arrays.stream(values.split(",")).map(History.Copy::parse).toList();
    }
}
