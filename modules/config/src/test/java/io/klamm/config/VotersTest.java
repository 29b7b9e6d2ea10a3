package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.klamm.config.check.Contradictions;
import io.klamm.config.layer.Findings;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VotersTest {
    private static final String THREE = "700@c:9093,0@a:9093,5@[::1]:9093";

    private static BrokerConfig config(String voters, String others) {
        Map<String, String> settings =
                new HashMap<>(Splitter.on(' ').withKeyValueSeparator('=').split(others));
        settings.put("controller.quorum.voters", voters);
        return BrokerConfig.of(settings);
    }

    @Test
    void votersAreSortedAndTheBrokerFindsItself() {
        BrokerConfig config = config(THREE, "node.id=5 controller.quorum.fetch.timeout.ms=3000");
        QuorumConfig quorum = config.metadata().quorum();

        assertThat(quorum.voters()).map(Voter::toString).containsExactly("0@a:9093", "5@[::1]:9093", "700@c:9093");
        assertThat(quorum.own()).contains(new Voter(5, "::1", 9093));
        assertThat(quorum.portsOf(quorum.voters().get(0))).containsExactly(9093, 9193, 9293);
        assertThat(quorum.fetchTimeoutMs()).isEqualTo(3000);
        assertThat(BootCheck.run(config)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1@a:9093,2@b:9093 | node.id=1                              | true  | false | 3
            1@a:9093,2@b:9093 | node.id=9                              | false | false | 3
            1@a:9093,1@a:9093 | node.id=1 zookeeper.connect=zk:2181    | false | false | 3
            1@a:9093          | node.id=1                              | true  | true  | 3
            1@a:9093          | node.id=-1                             | true  | true  | 3
            1@a:9093          | node.id=9                              | false | true  | 3
            1@a:9093          | node.id=1 klamm.zookeeper.port=2181    | true  | true  | 1
            """)
    void whoRunsZooKeeperAndWhoIsAlone(
            String voters, String others, boolean runsZooKeeper, boolean mayBeAlone, short offsetsReplicas) {
        BrokerConfig config = config(voters, others);

        assertThat(config.metadata().runsZooKeeper()).isEqualTo(runsZooKeeper);
        assertThat(config.metadata().mayBeAlone()).isEqualTo(mayBeAlone);
        assertThat(config.group().offsetsTopicReplicationFactor()).isEqualTo(offsetsReplicas);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1@a:9093,1@b:9093                 | node.id=1  | it has the id 1 twice
            1@a:9093,2@b:9093                 | node.id=-1 | node.id or broker.id must be set
            1@a:9093,2@A:9293                 | node.id=1  | voter 2 takes the ports [9293, 9393, 9493]
            1@localhost:9093,2@127.0.0.1:9094 | node.id=1 klamm.zookeeper.peer.port.step=1 | step, which is 1
            1@a:65400,2@b:9093                | node.id=2  | a port must be at most 65535
            1@a:0,2@b:9093                    | node.id=2  | the port of voter 1 must be from 1 to 65535
            1@X://a:9093                      | node.id=2  | the host of voter 1 must be a name or an IP address
            1@a:9092,2@b:9093                 | node.id=1  | name that listener in controller.listener.names
            1@a:9093,2@a:8892                 | node.id=1  | [8892, 8992, 9092], and listeners has PLAINTEXT://:9092
            1@localhost:9092                  | node.id=2  | listeners has PLAINTEXT://:9092
            1@a:9093,2@b:9093                 | node.id=1 controller.quorum.fetch.timeout.ms=0 | from 100 to 3600000
            """)
    void contradictionsAreRefused(String voters, String others, String error) {
        assertThatThrownBy(() -> config(voters, others))
                .isInstanceOf(InvalidConfigException.class)
                .hasMessageContaining(error);
    }

    @Test
    void anotherHostsVoterMayHaveThePortOfThisBrokersListener() {
        assertThat(config("1@a:9093,2@b:9092", "node.id=1").metadata().runsZooKeeper())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1@a:9093 | node.id=1 klamm.zookeeper.port=0 | klamm.zookeeper.port is set
            1@a:9092 | node.id=1                        | PLAINTEXT://:9092 has the voter's port
            1@a:0    | node.id=1                        | the voter's port is not from 1 to 65535
            """)
    void theOnlyVoterStaysOnLoopbackRatherThanFail(String voters, String others, String why) {
        BrokerConfig config = config(voters, others);
        Findings findings = new Findings();
        Contradictions.run(config.settings(), findings);

        assertThat(config.metadata().quorum().voters()).isEmpty();
        assertThat(findings.warnings()).singleElement().asString().endsWith(why);
    }
}
