package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kafka-acls}. */
class AclsToolTest extends SharedCluster {
    @Override
    int brokers() {
        return 1;
    }

    @ParameterizedTest
    @EnumSource
    void aclsGoInOneWayAndComeOutTheOther(Way way) {
        Way other = way.other();
        String resources = " --topic in/" + way + " --group in-" + way;

        output(way, "kafka-acls --add --allow-principal User:a --allow-host 127.0.0.9 --consumer" + resources);

        awaitOutput(
                other,
                "kafka-acls --list --json" + resources,
                text -> assertThat(text.split("User:a", -1)).hasSize(4));
        assertThat(output(
                                way,
                                "kafka-acls --remove --force --json --allow-principal User:a --allow-host 127.0.0.9 --operation read"
                                        + resources)
                        .split("\"READ\"", -1))
                .hasSize(3);
        awaitOutput(
                other,
                "kafka-acls --list --json" + resources,
                text -> assertThat(text).isEqualTo("""
                [{"resourceType":"TOPIC","name":"in/%s","patternType":"LITERAL","principal":"User:a","host":"127.0.0.9",\
                "operation":"DESCRIBE","permissionType":"ALLOW"}]
                """.formatted(way)));
    }

    @ParameterizedTest
    @EnumSource
    void removalWaitsForAYes(Way way) {
        output(way, "kafka-acls --add --deny-principal User:b --topic asked-% --resource-pattern-type prefixed");
        String covering = " --topic asked-%-more --resource-pattern-type match";

        assertThat(way.run(cluster, "kafka-acls --remove" + covering).failure()).contains("--force");
        way.run(cluster, "kafka-acls --remove" + covering).input("n\n").output();
        assertThat(output(Way.ZOOKEEPER, "kafka-acls --list --principal User:b"))
                .contains("`Topic:PREFIXED:asked-" + way + "`", "User:b has Deny permission for operations: All");

        way.run(cluster, "kafka-acls --remove" + covering).input("y\n").output();
        assertThat(output(Way.ZOOKEEPER, "kafka-acls --list")).doesNotContain("asked-" + way);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --add --allow-principal User:a                                         | Name a resource
            --add --topic t                                                        | needs an --allow-principal
            --add --topic t --allow-principal alice                                | Type:name
            --add --group g --allow-principal User:a --operation Write             | no operation on a Group
            --add --topic t --allow-principal User:a --consumer                    | a --topic and a --group
            --add --topic t --allow-principal User:a --resource-pattern-type match | literal or prefixed
            --remove --force --topic t --operation Read                            | --operation needs
            --list --authorizer com.example.Mine                                   | ZooKeeper authorizers
            """)
    void badInputIsRefused(String arguments, String expected) {
        assertThat(Way.ZOOKEEPER.run(cluster, "kafka-acls " + arguments).failure())
                .contains(expected);
    }
}
