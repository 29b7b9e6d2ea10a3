package io.klamm.console.view;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.klamm.doctor.facts.Greeting;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.LogDir;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.kafka.common.Node;
import org.jspecify.annotations.Nullable;

/**
 * A broker that is up, or that holds replicas.
 *
 * @param address null if it is down
 * @param leads of the partitions that this user may describe, as is {@code replicas}
 */
public record BrokerRow(
        int id,
        @Nullable String address,
        @Nullable String rack,
        boolean controller,
        int leads,
        int replicas,
        List<Disk> disks,
        List<Certificate> certificates) {
    /** A log dir, and its volume. */
    public record Disk(String path, boolean online, long logBytes, long totalBytes, long usableBytes) {}

    /** One that a listener presents. */
    public record Certificate(String listener, String subject, long endMs) {}

    public static List<BrokerRow> all(Look look) {
        Layout layout = Layout.read(look.wire());
        Map<Integer, Greeting> greetings = look.greetings(layout);
        List<LogDir> dirs = look.logDirs(layout, greetings);
        Multiset<Integer> leaders = HashMultiset.create();
        Multiset<Integer> holders = HashMultiset.create();
        layout.partitions().forEach(partition -> {
            leaders.add(partition.leader());
            holders.addAll(partition.replicas());
        });
        List<BrokerRow> rows = new ArrayList<>();
        for (int id : new TreeSet<>(Sets.union(layout.brokers().keySet(), layout.brokersDown()))) {
            Node node = layout.brokers().get(id);
            rows.add(new BrokerRow(
                    id,
                    node == null ? null : Wire.address(node),
                    node == null ? null : node.rack(),
                    id == layout.controllerId(),
                    leaders.count(id),
                    holders.count(id),
                    dirs.stream()
                            .filter(dir -> dir.brokerId() == id)
                            .map(dir -> new Disk(
                                    dir.path(), dir.online(), dir.logBytes(), dir.totalBytes(), dir.usableBytes()))
                            .toList(),
                    Optional.ofNullable(greetings.get(id)).flatMap(Greeting::vitals).stream()
                            .flatMap(vitals -> vitals.certificates().stream())
                            .map(each -> new Certificate(each.listener(), each.subject(), each.endMs()))
                            .toList()));
        }
        return rows;
    }
}
