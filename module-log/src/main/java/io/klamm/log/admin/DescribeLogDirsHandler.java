package io.klamm.log.admin;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.log.dirs.LogDir;
import io.klamm.log.dirs.LogDirs;
import io.klamm.log.dirs.LogStore;
import io.klamm.log.dirs.Moves;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsPartition;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsResult;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells the size of each replica, by log dir. */
@Serves(api = ApiKeys.DESCRIBE_LOG_DIRS, minVersion = 0, maxVersion = 5)
public final class DescribeLogDirsHandler
        implements ApiHandler<DescribeLogDirsRequestData, DescribeLogDirsResponseData> {
    private final LogDirs dirs;
    private final LogStore store;
    private final IoThreads ioThreads;

    @Inject
    DescribeLogDirsHandler(LogDirs dirs, LogStore store, IoThreads ioThreads) {
        this.dirs = dirs;
        this.store = store;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeLogDirsResponseData> handle(Caller caller, DescribeLogDirsRequestData request) {
        if (!caller.access().mayOnCluster(AclOperation.DESCRIBE)) {
            // Before version 3 there is no such field, and clients take an empty reply for a denial.
            return CompletableFuture.completedStage(
                    new DescribeLogDirsResponseData().setErrorCode(Errors.CLUSTER_AUTHORIZATION_FAILED.code()));
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    Predicate<TopicPartition> wanted = wanted(request);
                    return new DescribeLogDirsResponseData()
                            .setResults(dirs.all().stream()
                                    .map(dir -> describe(dir, wanted))
                                    .toList());
                },
                ioThreads);
    }

    private static Predicate<TopicPartition> wanted(DescribeLogDirsRequestData request) {
        if (request.topics() == null) {
            return partition -> true;
        }
        Map<String, Set<Integer>> asked = new HashMap<>();
        request.topics()
                .forEach(topic -> asked.computeIfAbsent(topic.topic(), unused -> new HashSet<>())
                        .addAll(topic.partitions()));
        return partition -> asked.getOrDefault(partition.topic(), Set.of()).contains(partition.partition());
    }

    private DescribeLogDirsResult describe(LogDir dir, Predicate<TopicPartition> wanted) {
        DescribeLogDirsResult result =
                new DescribeLogDirsResult().setLogDir(dir.path().toString());
        try {
            if (dir.health().isOnline()) {
                FileStore volume = Files.getFileStore(dir.path());
                return result.setTotalBytes(volume.getTotalSpace())
                        .setUsableBytes(volume.getUsableSpace())
                        .setTopics(topicsIn(dir, wanted));
            }
        } catch (IOException e) {
            dir.health().report(e);
        }
        return result.setErrorCode(Errors.KAFKA_STORAGE_ERROR.code());
    }

    private List<DescribeLogDirsTopic> topicsIn(LogDir dir, Predicate<TopicPartition> wanted) {
        Map<TopicPartition, DescribeLogDirsPartition> replicas = new HashMap<>();
        for (Moves.Underway copy : store.moves().underway()) {
            if (copy.target().equals(dir)) {
                replicas.put(
                        copy.partition(),
                        new DescribeLogDirsPartition()
                                .setIsFutureKey(true)
                                .setPartitionSize(copy.move().sizeBytes())
                                .setOffsetLag(copy.move().offsetLag()));
            }
        }
        dir.logs()
                .forEach(log -> replicas.put(
                        log.partition(), new DescribeLogDirsPartition().setPartitionSize(log.sizeBytes())));
        Map<String, DescribeLogDirsTopic> topics = new TreeMap<>();
        replicas.forEach((partition, replica) -> {
            if (wanted.test(partition)) {
                topics.computeIfAbsent(partition.topic(), name -> new DescribeLogDirsTopic().setName(name))
                        .partitions()
                        .add(replica.setPartitionIndex(partition.partition()));
            }
        });
        return List.copyOf(topics.values());
    }
}
