package io.klamm.integration.simulation;

import com.google.common.collect.Maps;
import io.klamm.config.TopicConfig;
import io.klamm.log.Log;
import io.klamm.log.Logs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** What outlasts a broker's processes: its logs, and the incarnations that ran on them. */
final class MemoryDisk implements Logs {
    private final int brokerId;
    private final Timeline time;
    private final Ledger ledger;
    private final Map<TopicPartition, MemoryLog> logs = new LinkedHashMap<>();
    private final List<String> incarnations = new ArrayList<>();
    private final Set<String> lineage = new HashSet<>();
    private int registrations;

    MemoryDisk(int brokerId, Timeline time, Ledger ledger) {
        this.brokerId = brokerId;
        this.time = time;
        this.ledger = ledger;
    }

    List<MemoryLog> logs() {
        return List.copyOf(logs.values());
    }

    @Nullable
    MemoryLog log(TopicPartition partition) {
        return logs.get(partition);
    }

    List<String> incarnations() {
        return incarnations;
    }

    Set<String> lineage() {
        return Set.copyOf(lineage);
    }

    String newIncarnation() {
        String name = brokerId + "n" + ++registrations;
        incarnations.add(name);
        lineage.add(name);
        return name;
    }

    boolean hasOfflineLogs() {
        return !logs.values().stream().allMatch(MemoryLog::isOnline);
    }

    void closeCleanly() {
        logs.values().forEach(MemoryLog::flush);
        if (hasOfflineLogs()) {
            crash();
        }
    }

    void crash() {
        lineage.clear();
    }

    void wipe() {
        logs.clear();
        incarnations.clear();
        lineage.clear();
    }

    @Override
    public Map<TopicPartition, Optional<Uuid>> unopened() {
        return Maps.transformValues(new LinkedHashMap<>(logs), log -> Optional.of(log.id.topicId()));
    }

    @Override
    public Log open(TopicIdPartition partition, TopicConfig config) {
        return logs.computeIfAbsent(
                partition.topicPartition(), name -> new MemoryLog(brokerId, partition, config, time, ledger));
    }

    @Override
    public boolean areAllDirsOnline() {
        return true;
    }

    @Override
    public void bootEnded() {}

    @Override
    public void delete(TopicPartition partition) {
        time.count(Reached.FOLDER_DELETED);
        time.note(logs.remove(partition) + " is deleted");
    }

    @Override
    public void setAside(TopicPartition partition) {
        time.fail(logs.get(partition) + " is set aside, though no topic has a namesake");
    }
}
