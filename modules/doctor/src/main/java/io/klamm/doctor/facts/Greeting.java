package io.klamm.doctor.facts;

import io.klamm.core.tags.KlammTag;
import io.klamm.core.tags.Vitals;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;

/**
 * What answers at a broker's advertised address. Asking needs no right, so it adds no denial to the audit log.
 *
 * @param describesCluster whether this user has Describe on the cluster
 * @param vitals nothing without that right, or from a broker that is not Klamm
 */
public record Greeting(String clusterId, boolean describesCluster, Optional<Vitals> vitals) {
    /** By the id of the broker that advertises the address. */
    public static Map<Integer, Greeting> read(Wire wire, Layout layout, Consumer<Unanswered> missed) {
        DescribeClusterRequestData question =
                new DescribeClusterRequestData().setIncludeClusterAuthorizedOperations(true);
        question.unknownTaggedFields().add(KlammTag.question());
        Map<Integer, Greeting> greetings = new TreeMap<>();
        wire.askEach(layout.toAll(broker -> question), DescribeClusterResponseData.class, missed)
                .forEach((broker, reply) -> greetings.put(
                        broker.id(),
                        new Greeting(
                                reply.clusterId(),
                                allows(reply.clusterAuthorizedOperations(), AclOperation.DESCRIBE),
                                Vitals.in(reply))));
        return greetings;
    }

    /** Reads a reply's bit field of operations. */
    static boolean allows(int operations, AclOperation operation) {
        return (operations & (1 << operation.code())) != 0;
    }

    /** Whether some broker has said that this user lacks Describe on the cluster. */
    public static boolean deniesCluster(Map<Integer, Greeting> greetings) {
        return greetings.values().stream().anyMatch(greeting -> !greeting.describesCluster());
    }

    /** The reason to give for what is then not asked. */
    public static Unanswered clusterDenied() {
        return new Unanswered(Unanswered.Kind.DENIED, "this user lacks Describe on the cluster");
    }
}
