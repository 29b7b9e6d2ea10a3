package io.klamm.txn.producerids;

import static java.util.concurrent.CompletableFuture.completedStage;
import static java.util.concurrent.CompletableFuture.failedStage;

import io.klamm.metadata.ProducerIdBlocks;
import io.klamm.metadata.ProducerIdBlocks.Block;
import jakarta.inject.Inject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the ids of one block after another. What is left of a block when the broker stops is never used. Its
 * monitor guards it, and futures are completed outside that.
 */
public final class ProducerIds {
    /** Requests that may wait for the next block. */
    static final int MAX_WAITING = 10_000;

    private final ProducerIdBlocks blocks;

    /** A block is on its way exactly while this holds someone. */
    private final Deque<CompletableFuture<Long>> waiting = new ArrayDeque<>();

    private long nextId;
    private long idsLeft;

    @Inject
    ProducerIds(ProducerIdBlocks blocks) {
        this.blocks = blocks;
    }

    /** Fails if no block can be had just now; asking again is safe. */
    public CompletionStage<Long> next() {
        CompletableFuture<Long> id = new CompletableFuture<>();
        boolean first;
        synchronized (this) {
            if (idsLeft > 0) {
                return completedStage(take());
            }
            if (waiting.size() >= MAX_WAITING) {
                return failedStage(new IllegalStateException(MAX_WAITING + " producers wait for an id already"));
            }
            first = waiting.isEmpty();
            waiting.add(id);
        }
        if (first) {
            fetchBlock();
        }
        return id;
    }

    /** Nothing if the block is used up; the next is then on its way. */
    public OptionalLong nextAtHand() {
        synchronized (this) {
            if (idsLeft > 0) {
                return OptionalLong.of(take());
            }
        }
        whenAtHand();
        return OptionalLong.empty();
    }

    /** Completes once a block has come, at the cost of an id. */
    public CompletionStage<?> whenAtHand() {
        synchronized (this) {
            if (idsLeft > 0 || !waiting.isEmpty()) {
                return idsLeft > 0
                        ? completedStage(idsLeft)
                        : waiting.getFirst().minimalCompletionStage();
            }
        }
        return next();
    }

    private void fetchBlock() {
        // Composed, so that the waiters also hear of an exception that is thrown rather than returned.
        completedStage(blocks).thenCompose(ProducerIdBlocks::next).whenComplete(this::received);
    }

    private void received(Block block, @Nullable Throwable failure) {
        List<Runnable> completions = new ArrayList<>();
        boolean more;
        synchronized (this) {
            if (failure != null) {
                waiting.forEach(waiter -> completions.add(() -> waiter.completeExceptionally(failure)));
                waiting.clear();
            } else {
                nextId = block.first();
                idsLeft = block.last() - block.first() + 1;
            }
            while (idsLeft > 0 && !waiting.isEmpty()) {
                CompletableFuture<Long> waiter = waiting.removeFirst();
                long id = take();
                completions.add(() -> waiter.complete(id));
            }
            more = !waiting.isEmpty();
        }
        completions.forEach(Runnable::run);
        if (more) {
            fetchBlock();
        }
    }

    private long take() {
        idsLeft--;
        return nextId++;
    }
}
