package io.klamm.tools.reassign;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.tools.cluster.PartitionFile;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --generate}: its own flags, and the plan that they ask for. */
final class Generation {
    static final List<String> FLAGS =
            List.of("--topics-to-move-json-file", "--brokers", "--drain", "--disable-rack-aware");

    /** Where the partitions are, and where they should be. */
    record Proposal(Map<TopicPartition, List<Integer>> current, Map<TopicPartition, List<Integer>> proposed) {}

    @Option(
            names = "--topics-to-move-json-file",
            paramLabel = "FILE",
            description =
                    "The topics to plan for, as {\"version\":1,\"topics\":[{\"topic\":\"orders\"}]}; by default all.")
    @Nullable
    Path topicsFile;

    @Option(
            names = "--brokers",
            paramLabel = "ID",
            split = ",",
            description = "The brokers to spread them over; by default all that run.")
    List<Integer> brokers = new ArrayList<>();

    @Option(
            names = "--drain",
            paramLabel = "ID",
            split = ",",
            description = "Moves every replica off these brokers, and no other replica.")
    List<Integer> drained = new ArrayList<>();

    @Option(names = "--disable-rack-aware", description = "Plans without regard to racks.")
    boolean ignoresRacks;

    Proposal propose(Site site) throws Exception {
        Map<TopicPartition, List<Integer>> current =
                Maps.transformValues(site.partitionsOf(topicsOf(site)), TopicState.Partition::target);
        Map<Integer, String> racks = racksOf(site.topics().brokers());
        if (drained.isEmpty()) {
            return new Proposal(current, Spread.evenly(current, racks));
        }
        Map<TopicPartition, List<Integer>> leaving =
                Maps.filterValues(current, ids -> !Collections.disjoint(ids, drained));
        if (leaving.isEmpty()) {
            throw new ToolException("There is nothing to drain: no partition has a replica on broker "
                    + TopicState.joined(drained) + ".");
        }
        return new Proposal(leaving, Spread.draining(current, Set.copyOf(drained), racks));
    }

    private Set<String> topicsOf(Site site) throws Exception {
        Set<String> all = site.topics().names();
        if (topicsFile == null) {
            return all;
        }
        PartitionFile file = new PartitionFile(topicsFile);
        Set<String> named = file.items("topics").stream().map(file::topicOf).collect(toCollection(TreeSet::new));
        if (!all.containsAll(named)) {
            throw file.refuse("names topics that do not exist: " + TopicState.joined(Sets.difference(named, all)));
        }
        return named;
    }

    private Map<Integer, String> racksOf(Map<Integer, String> live) {
        Map<Integer, String> racks = new TreeMap<>();
        for (int id : brokers.isEmpty() ? live.keySet() : brokers) {
            String rack = live.get(id);
            if (rack == null) {
                throw new ToolException("Broker " + id + " is not running, so nothing can be moved to it.");
            }
            racks.put(id, ignoresRacks ? "" : rack);
        }
        racks.keySet().removeAll(drained);
        return racks;
    }
}
