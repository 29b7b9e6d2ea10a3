package io.klamm.log.admin;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.KnownPartitions;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.log.dirs.LogDir;
import io.klamm.log.dirs.LogDirs;
import io.klamm.log.dirs.LogStore;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AlterReplicaLogDirsRequestData;
import org.apache.kafka.common.message.AlterReplicaLogDirsRequestData.AlterReplicaLogDir;
import org.apache.kafka.common.message.AlterReplicaLogDirsRequestData.AlterReplicaLogDirTopic;
import org.apache.kafka.common.message.AlterReplicaLogDirsResponseData;
import org.apache.kafka.common.message.AlterReplicaLogDirsResponseData.AlterReplicaLogDirPartitionResult;
import org.apache.kafka.common.message.AlterReplicaLogDirsResponseData.AlterReplicaLogDirTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Begins moves of replicas between this broker's log dirs. */
@Serves(api = ApiKeys.ALTER_REPLICA_LOG_DIRS, minVersion = 0, maxVersion = 2)
public final class AlterReplicaLogDirsHandler
        implements ApiHandler<AlterReplicaLogDirsRequestData, AlterReplicaLogDirsResponseData> {
    /** A copy's folder name is 40 characters longer than the replica's, and a file system allows 255. */
    private static final int MAX_MOVABLE_NAME_LENGTH = 215;

    private final LogDirs dirs;
    private final LogStore store;
    private final IoThreads ioThreads;
    private final KnownPartitions known;

    @Inject
    AlterReplicaLogDirsHandler(LogDirs dirs, LogStore store, IoThreads ioThreads, KnownPartitions known) {
        this.known = known;
        this.dirs = dirs;
        this.store = store;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<AlterReplicaLogDirsResponseData> handle(
            Caller caller, AlterReplicaLogDirsRequestData request) {
        boolean allowed = caller.access().mayOnCluster(AclOperation.ALTER);
        return CompletableFuture.supplyAsync(() -> alter(request, allowed), ioThreads);
    }

    private AlterReplicaLogDirsResponseData alter(AlterReplicaLogDirsRequestData request, boolean allowed) {
        Map<String, AlterReplicaLogDirTopicResult> results = new LinkedHashMap<>();
        for (AlterReplicaLogDir asked : request.dirs()) {
            Optional<LogDir> target = dirs.all().stream()
                    .filter(dir ->
                            dir.path().toString().equals(asked.path()) || (dir.path() + "/").equals(asked.path()))
                    .findFirst();
            for (AlterReplicaLogDirTopic topic : asked.topics()) {
                AlterReplicaLogDirTopicResult result = results.computeIfAbsent(
                        topic.name(), name -> new AlterReplicaLogDirTopicResult().setTopicName(name));
                for (int index : topic.partitions()) {
                    Errors error = allowed
                            ? target.map(dir -> move(new TopicPartition(topic.name(), index), dir))
                                    .orElse(Errors.LOG_DIR_NOT_FOUND)
                            : Errors.CLUSTER_AUTHORIZATION_FAILED;
                    result.partitions()
                            .add(new AlterReplicaLogDirPartitionResult()
                                    .setPartitionIndex(index)
                                    .setErrorCode(error.code()));
                }
            }
        }
        return new AlterReplicaLogDirsResponseData().setResults(List.copyOf(results.values()));
    }

    private Errors move(TopicPartition partition, LogDir target) {
        if (partition.toString().length() > MAX_MOVABLE_NAME_LENGTH) {
            return Errors.INVALID_TOPIC_EXCEPTION;
        }
        // As in Kafka, the choice also holds for a partition that is created later.
        Errors error = store.move(partition, target);
        return error == Errors.REPLICA_NOT_AVAILABLE && !known.exists(partition)
                ? Errors.UNKNOWN_TOPIC_OR_PARTITION
                : error;
    }
}
