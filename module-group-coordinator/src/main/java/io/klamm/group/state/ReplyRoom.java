package io.klamm.group.state;

import static java.util.concurrent.CompletableFuture.completedStage;

import io.klamm.core.api.Caller;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.protocol.Errors;

/**
 * The heap for replies, from the arrival of a request until an event loop has encoded its reply. A short request can
 * ask for every offset or member there is, and each thing that a request names costs many times its bytes on the wire.
 * Any thread may call it; its monitor guards it and its claims.
 */
public final class ReplyRoom {
    private static final int HEAP_PERCENT = 5;

    /** A reply of this size never waits for others, so that tools cannot hold consumers up. */
    private static final int SMALL_REPLY_BYTES = 16 << 10;

    private static final int ENTRY_BYTES = 100;

    /** For a group, topic, partition or member that a request names: its objects there, on the way and in the reply. */
    private static final int NAMED_BYTES = 300;

    private static final long MAX_NAMED = Runtime.getRuntime().maxMemory() / 4096;

    private final long limitBytes = Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT;
    private long usedBytes;

    @Inject
    ReplyRoom() {}

    /** What an offset, or a group in a list, takes with its {@code text}. */
    public static long entryBytes(String text) {
        return ENTRY_BYTES + MemoryBudget.sizeOf(text);
    }

    /** Like {@link #during}, for a reply that is no larger than its request. A small one costs nothing here. */
    public <T> CompletionStage<T> admit(
            Caller caller, long named, Function<Errors, T> refusal, Supplier<CompletionStage<T>> work) {
        return named * NAMED_BYTES <= SMALL_REPLY_BYTES
                ? work.get()
                : during(caller, named, refusal, claim -> work.get());
    }

    /**
     * Runs {@code work} if there is room for a request that names so many things, and frees what it has claimed once
     * the caller's loop has had its reply.
     */
    public <T> CompletionStage<T> during(
            Caller caller, long named, Function<Errors, T> refusal, Function<Claim, CompletionStage<T>> work) {
        if (named > MAX_NAMED) {
            return completedStage(refusal.apply(Errors.INVALID_REQUEST));
        }
        Claim claim = new Claim();
        if (!claim.take(named * NAMED_BYTES)) {
            return completedStage(refusal.apply(Claim.REFUSAL));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        // Composed, so that the claim is also freed if the work throws.
        completedStage(claim).thenCompose(work).whenComplete((reply, failure) -> {
            // This queues the encoding on the loop, so the release comes after it.
            if (failure == null) {
                result.complete(reply);
            } else {
                result.completeExceptionally(failure);
            }
            Future<?> unused = caller.after(0, claim::release);
        });
        return result;
    }

    /** One reply's share. */
    public final class Claim {
        /** For what there is no room for. Clients ask the same broker again. */
        public static final Errors REFUSAL = Errors.COORDINATOR_LOAD_IN_PROGRESS;

        private long heldBytes;

        private Claim() {}

        /** Whether the reply may grow by {@code bytes}. One that is nearly alone always may. */
        public boolean take(long bytes) {
            synchronized (ReplyRoom.this) {
                if (heldBytes + bytes > SMALL_REPLY_BYTES && usedBytes + bytes > limitBytes && othersHoldMuch()) {
                    return false;
                }
                heldBytes += bytes;
                usedBytes += bytes;
                return true;
            }
        }

        /** Small replies come all the time, and must not keep a large one out for ever. */
        private boolean othersHoldMuch() {
            return usedBytes - heldBytes > limitBytes / 2;
        }

        private void release() {
            synchronized (ReplyRoom.this) {
                usedBytes -= heldBytes;
            }
        }
    }
}
