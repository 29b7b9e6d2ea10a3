package io.klamm.group.state;

import io.klamm.core.api.Caller;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.common.protocol.Errors;

/**
 * The heap for replies that a shard has built and an event loop has not yet encoded. A short request can ask for every
 * offset or member there is, and the shards answer such requests faster than the loops send them. Any thread may call
 * it; its monitor guards it and its claims.
 */
public final class ReplyRoom {
    private static final int HEAP_PERCENT = 5;

    /** A reply of this size never waits for others, so that tools cannot hold consumers up. */
    private static final int SMALL_REPLY_BYTES = 16 << 10;

    private static final int ENTRY_BYTES = 100;

    private final long limitBytes = Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT;
    private long usedBytes;

    @Inject
    ReplyRoom() {}

    /** What an offset, or a group in a list, takes with its {@code text}. */
    public static long entryBytes(String text) {
        return ENTRY_BYTES + MemoryBudget.sizeOf(text);
    }

    /** Runs {@code work}, and frees what it has claimed once the caller's loop has had its reply. */
    public <T> CompletionStage<T> during(Caller caller, Function<Claim, CompletionStage<T>> work) {
        Claim claim = new Claim();
        CompletableFuture<T> result = new CompletableFuture<>();
        work.apply(claim).whenComplete((reply, failure) -> {
            // This queues the encoding on the loop, so the release comes after it.
            if (failure == null) {
                result.complete(reply);
            } else {
                result.completeExceptionally(failure);
            }
            caller.loop().execute(claim::release);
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
