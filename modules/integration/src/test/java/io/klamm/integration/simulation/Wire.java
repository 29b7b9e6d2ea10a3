package io.klamm.integration.simulation;

import io.klamm.core.api.FileSlice;
import io.klamm.core.api.Peers;
import io.klamm.core.time.Scheduler;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.jspecify.annotations.Nullable;

/** A follower's connection to one process. A request or reply on a cut link, or in a mishap, is never heard of. */
final class Wire implements Peers.Link {
    private static final int FETCH_VERSION = 18;

    private final Timeline time;
    private final Machine from;
    private final Machine to;
    private final Threads threads;
    private final @Nullable Life peer;
    private final CompletableFuture<Peers.Ending> ended = new CompletableFuture<>();
    private @Nullable Visitor visitor;
    private @Nullable CompletableFuture<?> pending;

    Wire(Timeline time, Machine from, Threads threads, Machine to) {
        this.time = time;
        this.from = from;
        this.threads = threads;
        this.to = to;
        peer = to.life();
    }

    @Override
    public CompletionStage<Void> connected() {
        throw new UnsupportedOperationException("Only the sentinel asks, and it is not simulated");
    }

    @Override
    public CompletionStage<Peers.Ending> ended() {
        return ended;
    }

    @Override
    public <R extends ApiMessage> CompletionStage<R> send(ApiMessage request, Class<R> replyType, long timeoutMs) {
        CompletableFuture<R> result = new Reply<>();
        pending = result;
        Scheduler.Cancellable timeout =
                threads.after(peer == null || peer.threads.isDead() ? time.latencyMs() : timeoutMs, this::close);
        toPeer(life -> {
            visitor = new Visitor(FETCH_VERSION, life.threads);
            life.whenAnswered(life.fetches.handle(visitor, (FetchRequestData) request), reply -> {
                if (to.reaches(from) && !isLost()) {
                    threads.execute(() -> {
                        timeout.cancel();
                        result.complete(replyType.cast(unpacked(reply)));
                    });
                }
            });
        });
        return result;
    }

    @Override
    public void nudge(long timeoutMs) {
        toPeer(life -> Optional.ofNullable(visitor).ifPresent(Visitor::interrupt));
    }

    @Override
    public void close() {
        if (ended.complete(Peers.Ending.OTHER) && pending != null) {
            nudge(0);
            pending.completeExceptionally(new IOException("The connection broke, or timed out"));
        }
    }

    private void toPeer(Consumer<Life> arrival) {
        Life life = peer;
        if (life != null && from.reaches(to) && !isLost()) {
            life.threads.execute(() -> arrival.accept(life));
        }
    }

    private boolean isLost() {
        return time.mishap() && time.chance(0.2);
    }

    private static FetchResponseData unpacked(FetchResponseData reply) {
        reply.responses()
                .forEach(topic -> topic.partitions().forEach(answer -> {
                    if (answer.records() instanceof FileSlice slice
                            && slice.onRelease() instanceof MemoryLog.Payload payload) {
                        answer.setRecords(MemoryRecords.readableRecords(payload.bytes()));
                    }
                }));
        return reply;
    }

    /** Fails the run if the fetcher throws, which it would take for a broken connection. */
    private final class Reply<R> extends CompletableFuture<R> {
        @Override
        public CompletableFuture<Void> thenAccept(Consumer<? super R> action) {
            return super.thenAccept(reply -> {
                try {
                    action.accept(reply);
                } catch (RuntimeException e) {
                    time.fail("A fetcher threw " + e, e);
                }
            });
        }
    }
}
