package io.klamm.coordinator.shard;

import static java.util.concurrent.CompletableFuture.completedStage;

import io.klamm.coordinator.machine.Coordinator;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.metrics.Spread;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.LeaderLog;
import io.klamm.replica.Leaderships;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;

/** Routes each key to its partition's shard. Any thread may call it; its monitor orders elections with the stop. */
final class ShardedCoordinator<S extends StateMachine<R>, R> implements Coordinator<S, R>, Leaderships.Listener {
    /** Each starts with its first shard, and a shard stays on one. */
    private static final int THREADS = 4;

    private static final long STOP_TIMEOUT_SECONDS = 30;
    private static final int NO_PARTITION = -1;

    private final Map<Integer, Shard<S, R>> shards = new ConcurrentHashMap<>();
    private final Blueprint<S, R> blueprint;
    private final Images images;
    private final KeyPlacement placement;
    private final List<ExecutorService> threads;
    private boolean stopped;

    ShardedCoordinator(Blueprint<S, R> blueprint, Images images, KeyPlacement placement) {
        this.placement = placement;
        this.blueprint = blueprint;
        this.images = images;
        String name = "klamm-" + blueprint.settings().keyType().name().toLowerCase(Locale.ROOT) + "-coordinator-";
        this.threads = IntStream.range(0, THREADS)
                .mapToObj(index -> Executors.newSingleThreadExecutor(task -> new Thread(task, name + index)))
                .toList();
    }

    @Override
    public synchronized void elected(int partition, LeaderLog log) {
        if (!stopped) {
            Shard<S, R> shard = new Shard<>(blueprint, partition, log, threads.get(partition % THREADS));
            shard.open();
            shards.put(partition, shard);
        }
    }

    @Override
    public synchronized void resigned(int partition) {
        Shard<S, R> shard = shards.remove(partition);
        if (shard != null) {
            shard.close();
        }
    }

    @Override
    public CompletionStage<Errors> endTransaction(int partition, TxnMarker marker) {
        Shard<S, R> shard = shards.get(partition);
        return shard == null ? completedStage(Errors.NOT_LEADER_OR_FOLLOWER) : shard.endTransaction(marker);
    }

    @Override
    public <T> CompletionStage<T> submit(String key, Function<Errors, T> refusal, Operation<S, R, T> operation) {
        return submitTo(partitionOf(key), refusal, operation);
    }

    @Override
    public <T> CompletionStage<List<T>> callEach(
            Set<String> keys, BiFunction<String, Errors, T> refusal, KeyOperation<S, R, T> operation) {
        Map<Integer, List<String>> keysByPartition = new HashMap<>();
        for (String key : keys) {
            keysByPartition
                    .computeIfAbsent(partitionOf(key), partition -> new ArrayList<>())
                    .add(key);
        }
        List<CompletionStage<Map<String, T>>> parts = new ArrayList<>();
        keysByPartition.forEach((partition, itsKeys) -> parts.add(submitTo(
                partition,
                error -> answerEach(itsKeys, key -> refusal.apply(key, error)),
                (state, turn, reply) -> reply.send(answerEach(itsKeys, key -> operation.run(state, turn, key))))));
        return allOf(parts).thenApply(answers -> {
            Map<String, T> merged = new HashMap<>();
            answers.forEach(merged::putAll);
            return keys.stream().map(merged::get).toList();
        });
    }

    @Override
    public <T> CompletionStage<List<T>> callAll(Function<Errors, T> refusal, BiFunction<S, Turn<R>, T> operation) {
        List<CompletionStage<T>> parts = new ArrayList<>();
        for (Shard<S, R> shard : shards.values()) {
            parts.add(shard.submit(refusal, (state, turn, reply) -> reply.send(operation.apply(state, turn))));
        }
        return allOf(parts);
    }

    @Override
    public Spread.Counts loadTimesMs() {
        return blueprint.loadTimesMs().counts();
    }

    @Override
    public void stop() throws InterruptedException {
        synchronized (this) {
            stopped = true;
            List.copyOf(shards.keySet()).forEach(this::resigned);
        }
        // Not shutdownNow: an interrupt would close the segment that a shard is writing to.
        threads.forEach(ExecutorService::shutdown);
        for (ExecutorService thread : threads) {
            if (!thread.awaitTermination(STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IllegalStateException("A thread of "
                        + blueprint.settings().topic().name() + " is still busy after " + STOP_TIMEOUT_SECONDS + " s");
            }
        }
    }

    private <T> CompletionStage<T> submitTo(int partition, Function<Errors, T> refusal, Operation<S, R, T> operation) {
        Shard<S, R> shard = shards.get(partition);
        return shard == null ? completedStage(refusal.apply(Errors.NOT_COORDINATOR)) : shard.submit(refusal, operation);
    }

    private int partitionOf(String key) {
        TopicImage topic = images.current().topic(blueprint.settings().topic().name());
        return topic == null || topic.partitions().isEmpty() ? NO_PARTITION : placement.partitionOf(key, topic);
    }

    private static <T> Map<String, T> answerEach(List<String> keys, Function<String, T> answer) {
        Map<String, T> answers = new HashMap<>();
        keys.forEach(key -> answers.put(key, answer.apply(key)));
        return answers;
    }

    private static <T> CompletionStage<List<T>> allOf(List<CompletionStage<T>> parts) {
        List<CompletableFuture<T>> futures =
                parts.stream().map(CompletionStage::toCompletableFuture).toList();
        return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]))
                .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
    }
}
