package io.klamm.metadata.znode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.LogEnd;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionSet;
import io.klamm.seeds.Seeds;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples are in the shapes that Kafka 3.9.2 and the tools of 2.3.1 write. */
class ZnodeFormatsTest {
    private static final String BROKER =
            json("{'features':{},'listener_security_protocol_map':{'PLAINTEXT':'PLAINTEXT'},"
                    + "'endpoints':['PLAINTEXT://127.0.0.1:26554'],'rack':'r1','jmx_port':-1,'port':26554,"
                    + "'host':'127.0.0.1','version':5,'timestamp':'17'}");
    private static final String TOPIC = json("{'partitions':{'0':[2,1],'1':[1]},'topic_id':'qc56vmqGS7CoAL7yh7KiBA',"
            + "'adding_replicas':{'0':[2]},'removing_replicas':{'0':[1]},'version':3}");
    private static final String STATE =
            json("{'controller_epoch':1,'leader':1,'version':1,'leader_epoch':0,'isr':[1,2]}");
    private static final String CONFIG = json("{'version':1,'config':{'segment.bytes':'1048576'}}");
    private static final String BLOCK = json("{'version':1,'broker':1,'block_start':'0','block_end':'999'}");
    private static final String CLUSTER = json("{'version':'1','id':'RKABZU3yTHizUn8Jq-qZzA'}");
    private static final String CONTROLLER =
            json("{'version':2,'brokerid':1,'timestamp':'17','kraftControllerEpoch':-1}");

    private static final String REQUEST =
            json("{'version':1,'partitions':[{'topic':'a','partition':3,'replicas':[2,1]}]}");

    // These are our own, and pin what is stored.
    private static final String CANDIDATES = json(
            "{'controller_epoch':1,'leader':-1,'version':1,'leader_epoch':4,'isr':[1],'klamm_eligible':[2],'klamm_doubted':[1,3]}");
    private static final String STATUS = json(
            "{'version':1,'lineage':['abc'],'stopping':true,'missing':{'all':true},'offline':{'qc56vmqGS7CoAL7yh7KiBA':[0,2]},'log_ends':{'qc56vmqGS7CoAL7yh7KiBA':{'1':[4,3,5000000000]}}}");
    private static final String COMPACTED = json("{'version':1,'compacted':{'2':7,'10':5000000000}}");

    /** Reads a znode, and writes what it read. */
    private interface Rewrite {
        String of(String text) throws BadZnodeException;
    }

    private record Format(String sample, Rewrite rewrite) {}

    private static final List<Format> FORMATS = List.of(
            new Format(BROKER, text -> BrokerNode.parse(text).text(17)),
            new Format(TOPIC, text -> TopicNode.parse(text).text()),
            new Format(STATE, text -> StateNode.parse(text).text()),
            new Format(CONFIG, text -> ConfigNode.text(ConfigNode.parse(text))),
            new Format(
                    BLOCK, text -> SmallNodes.producerIdBlockText(1, 0, Math.max(0, SmallNodes.lastProducerId(text)))),
            new Format(REQUEST, text -> RequestNode.text(RequestNode.parse(text))),
            new Format(CANDIDATES, text -> StateNode.parse(text).text()),
            new Format(STATUS, text -> StatusNode.text(StatusNode.parse(text))),
            new Format(COMPACTED, text -> SmallNodes.compactedText(SmallNodes.compactedOffsets(text))),
            new Format(CLUSTER, text -> SmallNodes.clusterIdText(SmallNodes.clusterId(text))),
            new Format(CONTROLLER, text -> SmallNodes.controllerText(SmallNodes.controllerId(text), 17)),
            new Format(
                    SmallNodes.admissionText("abc"),
                    text -> SmallNodes.admissionText(SmallNodes.admittedIncarnation(text))));

    @Test
    void writesEachSampleAsItWasRead() throws BadZnodeException {
        for (Format format : FORMATS) {
            assertThat(format.rewrite().of(format.sample())).isEqualTo(format.sample());
        }
    }

    @Test
    void readsOurOwnFields() throws BadZnodeException {
        Uuid id = Uuid.fromString("qc56vmqGS7CoAL7yh7KiBA");
        assertThat(StatusNode.parse(STATUS))
                .isEqualTo(new BrokerStatus(
                        Set.of("abc"),
                        true,
                        new PartitionSet(true, Set.of()),
                        PartitionSet.of(Set.of(new PartitionId(id, 0), new PartitionId(id, 2))),
                        Map.of(new PartitionId(id, 1), new LogEnd(4, 3, 5_000_000_000L))));
        assertThat(StatusNode.parse(null)).isEqualTo(BrokerStatus.NONE);
        assertThat(StateNode.parse(CANDIDATES).candidates())
                .isEqualTo(new Candidates(List.of(1), List.of(2), List.of(1, 3)));
        assertThat(SmallNodes.compactedOffsets(COMPACTED)).isEqualTo(Map.of(2, 7L, 10, 5_000_000_000L));
    }

    @Test
    void aRequestForAnElectionNamesNoReplicas() throws BadZnodeException {
        assertThat(RequestNode.parse(json("{'version':1,'partitions':[{'topic':'a','partition':3}]}")))
                .isEqualTo(Map.of(new TopicPartition("a", 3), List.of()));
    }

    @Test
    void readsOlderVersions() throws BadZnodeException {
        assertThat(TopicNode.parse(json("{'version':1,'partitions':{'1':[2],'0':[1]}}")))
                .isEqualTo(new TopicNode(null, List.of(List.of(1), List.of(2)), Map.of(), Map.of()));
        assertThat(BrokerNode.parse(json("{'version':1,'host':'h','port':9}")).endpoints())
                .containsExactly(new Endpoint("PLAINTEXT", SecurityProtocol.PLAINTEXT, "h", 9));
        assertThat(BrokerNode.parse(json("{'version':2,'endpoints':['SSL://[::1]:9']}"))
                        .endpoints())
                .containsExactly(new Endpoint("SSL", SecurityProtocol.SSL, "::1", 9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{'partitions':{}}",
                "{'partitions':{'1':[1]}}",
                "{'partitions':{'0':[]}}",
                "{'partitions':{'0':[1,1]}}",
                "{'partitions':{'00':[1]}}",
                "{'partitions':{'0':[null]}}",
                "{'partitions':{'0':[1]},'topic_id':'x'}",
                "{'partitions':{'0':[1]}}{}",
                "{'partitions':{'0':[1e999999999999]}}"
            })
    void refusesATopicThatMakesNoSense(String text) {
        assertThatThrownBy(() -> TopicNode.parse(json(text))).isInstanceOf(BadZnodeException.class);
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> TopicNode.parse("{\"a\":" + "[".repeat(500_000)))
                .isInstanceOf(BadZnodeException.class);
    }

    @Test
    void aMutatedZnodeIsRefusedOrCanBeWrittenAgain() {
        Seeds.forEach(30_000, random -> {
            Format format = Seeds.pick(random, FORMATS);
            String mutated = new String(Seeds.mutate(random, format.sample().getBytes(UTF_8)), UTF_8);
            String written;
            try {
                written = format.rewrite().of(mutated);
            } catch (BadZnodeException refusal) {
                assertThat(refusal.getMessage()).isNotBlank();
                return;
            }
            assertThat(format.rewrite().of(written)).isEqualTo(written);
        });
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
