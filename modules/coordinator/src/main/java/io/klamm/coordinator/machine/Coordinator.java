package io.klamm.coordinator.machine;

import io.klamm.core.metrics.Spread;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.protocol.Errors;

/**
 * Runs operations on the state of the partitions that this broker leads. Any thread may call it, and it never blocks.
 *
 * <p>A {@code refusal} makes the answer when the operation cannot run, or when what it saw or wrote is not known to be
 * committed. It is given {@code NOT_COORDINATOR}, {@code COORDINATOR_LOAD_IN_PROGRESS} or {@code
 * COORDINATOR_NOT_AVAILABLE}, all of which clients retry.
 *
 * @param <S> one partition's state
 * @param <R> its records
 */
public interface Coordinator<S, R> {
    /** Runs {@code operation} on the state that holds {@code key}. */
    <T> CompletionStage<T> submit(String key, Function<Errors, T> refusal, Operation<S, R, T> operation);

    /** Runs {@code operation} for each key, in one turn for each partition. The answers are in the keys' order. */
    <T> CompletionStage<List<T>> callEach(
            Set<String> keys, BiFunction<String, Errors, T> refusal, KeyOperation<S, R, T> operation);

    /** Likewise, but a key that is not {@code allowed} is refused with {@code denial}, and no state is looked at for it. */
    default <T> CompletionStage<List<T>> callAllowed(
            Set<String> keys,
            Predicate<String> allowed,
            Errors denial,
            BiFunction<String, Errors, T> refusal,
            KeyOperation<S, R, T> operation) {
        Set<String> admitted = keys.stream().filter(allowed).collect(Collectors.toCollection(LinkedHashSet::new));
        return callEach(admitted, refusal, operation).thenApply(answers -> {
            Iterator<T> next = answers.iterator();
            return keys.stream()
                    .map(key -> admitted.contains(key) ? next.next() : refusal.apply(key, denial))
                    .toList();
        });
    }

    /** Runs {@code operation} on each partition that this broker leads. */
    <T> CompletionStage<List<T>> callAll(Function<Errors, T> refusal, BiFunction<S, Turn<R>, T> operation);

    /** How long each load of a partition has taken. */
    Spread.Counts loadTimesMs();

    /** Refuses all that is open, and waits for the threads to end. */
    void stop() throws InterruptedException;

    /** One request's work. It answers now, or leaves {@code reply} in the state for a later turn. */
    interface Operation<S, R, T> {
        void run(S state, Turn<R> turn, Reply<T> reply);
    }

    /** The work for one key of a request that names several. */
    interface KeyOperation<S, R, T> {
        T run(S state, Turn<R> turn, String key);
    }
}
