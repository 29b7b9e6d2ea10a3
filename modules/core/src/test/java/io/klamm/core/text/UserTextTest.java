package io.klamm.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UserTextTest {
    @Test
    void textCannotLeaveItsQuotesOrItsLine() {
        assertThat(UserText.quote("a\"b\nc")).isEqualTo("\"a\\\"b\\u000ac\"");
    }

    @Test
    void longTextIsCut() {
        assertThat(UserText.quote("x".repeat(1_000))).isEqualTo("\"" + "x".repeat(256) + "...\"");
    }
}
