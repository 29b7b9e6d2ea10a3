package io.klamm.tools.reassign;

import static io.klamm.tools.cluster.TopicState.joined;
import static java.util.Objects.requireNonNullElse;

import io.klamm.metadata.Assignment;
import java.io.PrintStream;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;

/**
 * What {@code kafka-reassign-partitions} prints, which scripts search for its exact words.
 *
 * @param old whether in the shape of Kafka 2.3
 */
record ReassignLines(PrintStream out, boolean old) {
    void generated(Plan current, Plan proposed) {
        out.println("Current partition replica assignment\n" + current.text() + "\n");
        out.println("Proposed partition reassignment configuration\n" + proposed.text());
    }

    void rollback(Plan current) {
        out.println("Current partition replica assignment\n\n" + current.text() + "\n");
        out.println("Save this to use as the --reassignment-json-file option during rollback");
    }

    void running() {
        out.println("There is an existing assignment running.");
    }

    void throttled(String what, long bytesPerSecond) {
        out.println("The " + what + " throttle limit was set to " + bytesPerSecond + " B/s");
    }

    void started(Plan plan) {
        if (old) {
            out.println("Successfully started reassignment of partitions.");
            return;
        }
        out.println("Successfully started partition reassignment"
                + plural(plan.replicas().keySet()) + " for "
                + joined(plan.replicas().keySet()));
        plan.logDirs()
                .forEach((replica, dir) -> out.println(
                        "Successfully started moving log directory to " + dir + " for replica " + replica.topic() + "-"
                                + replica.partition() + " with broker " + replica.brokerId() + " "));
    }

    void status(Status status) {
        out.println("Status of partition reassignment:" + (old ? " " : ""));
        status.partitions().forEach(each -> out.println(lineOf(each)));
        status.logDirs().forEach(each -> out.println(lineOf(each)));
        if (!old && status.logDirs().isEmpty()) {
            out.println();
        }
    }

    private String lineOf(Status.OfPartition each) {
        String subject = "Reassignment of partition " + each.partition();
        return switch (each.state()) {
            case COMPLETED -> subject + (old ? " completed successfully" : " is completed.");
            case IN_PROGRESS -> subject + " is still in progress" + stop();
            case DIFFERENT ->
                old
                        ? subject + " failed"
                        : "There is no active reassignment of partition " + each.partition() + ", but replica set is "
                                + joined(each.replicas()) + " rather than " + joined(each.target()) + ".";
        };
    }

    private String lineOf(Status.OfReplica each) {
        return "Reassignment of replica " + each.replica()
                + switch (each.state()) {
                    case COMPLETED -> " completed successfully" + stop();
                    case IN_PROGRESS -> " is still in progress" + stop();
                    case DIFFERENT ->
                        old
                                ? " failed"
                                : " failed: it is in "
                                        + requireNonNullElse(each.logDir(), "no log dir of a live broker") + ", not "
                                        + each.target() + ".";
                };
    }

    void unthrottled(Set<Integer> brokers, Set<String> topics) {
        if (old) {
            out.println("Throttle was removed.");
        } else {
            out.println("Clearing broker-level throttles on broker" + plural(brokers) + " " + joined(brokers));
            out.println("Clearing topic-level throttles on topic" + plural(topics) + " " + joined(topics));
        }
    }

    void ongoing(NavigableMap<TopicPartition, Assignment> moves) {
        out.println(moves.isEmpty() ? "No partition reassignments found." : "Current partition reassignments:");
        moves.forEach((partition, move) -> out.println(partition + ": replicas: " + joined(move.replicas()) + "."
                + (move.adding().isEmpty() ? "" : " adding: " + joined(move.adding()) + ".")
                + (move.removing().isEmpty() ? "" : " removing: " + joined(move.removing()) + ".")));
    }

    void cancelled(Set<TopicPartition> partitions, Set<TopicPartitionReplica> replicas) {
        out.println(
                partitions.isEmpty()
                        ? "None of the specified partition reassignments are active."
                        : "Successfully cancelled partition reassignment" + plural(partitions) + " for: "
                                + joined(partitions));
        out.println(
                replicas.isEmpty()
                        ? "None of the specified partition moves are active."
                        : "Successfully cancelled the move between log dirs for: " + joined(replicas));
    }

    private String stop() {
        return old ? "" : ".";
    }

    private static String plural(Collection<?> items) {
        return items.size() == 1 ? "" : "s";
    }
}
