package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.TestProgram;
import java.io.IOException;
import java.util.Arrays;

/**
 * A client in a process of its own. All take the same actions on a topic, whose name is also that of their group and
 * their transactional id. Settings are {@code key=value}, for the consumer.
 *
 * <ul>
 *   <li>{@code produce} writes {@code first-N} to each partition N of four.
 *   <li>{@code consume} prints each value, and {@code revoked [N]...} where the client has that call, until SIGTERM.
 *   <li>{@code transact} copies three committed records to {@code TOPIC-out}, each in a transaction with its offset, and
 *       aborts the second.
 *   <li>{@code carry} takes a group for the topic, and {@code topic=codec} for each setting. It writes each line {@code
 *       topic key value} of its input, and prints each value that the group reads from those topics.
 * </ul>
 */
enum ClientProgram {
    JAVA_1_1_1,
    JAVA_2_3_1,
    JAVA_3_9_2,
    JAVA_4_4_0,
    KCAT,
    CONFLUENT_KAFKA,
    KAFKA_PYTHON,
    KAFKAJS;

    Command command(String servers, String action, String topic, String... settings) throws Exception {
        Command program = switch (this) {
            case KCAT -> kcat(servers, action, topic, settings);
            case CONFLUENT_KAFKA -> Scripts.python("drive_confluent_kafka.py", "confluent_kafka");
            case KAFKA_PYTHON -> Scripts.python("drive_kafka_python.py", "kafka");
            case KAFKAJS -> Scripts.node("drive_kafkajs.js");
            default -> TestProgram.on(name().substring("JAVA_".length()).replace('_', '.'), JavaDriver.class);
        };
        return this == KCAT ? program : program.and(servers, action, topic).and((Object[]) settings);
    }

    /** It commits when it gives a partition up, and has no way to put offsets in a transaction. */
    private static Command kcat(String servers, String action, String topic, String... settings) throws IOException {
        if (action.equals("produce")) {
            // Through bash, a kcat that is missing would not be named.
            Command.of("kcat", "-V").output();
            return Command.of(
                    "bash",
                    "-ec",
                    "for n in 0 1 2 3; do echo first-$n | kcat -b $0 -P -t $1 -p $n; done",
                    servers,
                    topic);
        }
        assertThat(action).isEqualTo("consume");
        Command member = Command.of("kcat", "-b", servers, "-u", "-G", topic, "-X", "auto.offset.reset=earliest");
        Arrays.stream(settings).forEach(setting -> member.and("-X", setting));
        return member.and(topic);
    }
}
