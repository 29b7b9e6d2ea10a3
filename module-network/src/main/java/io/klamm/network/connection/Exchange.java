package io.klamm.network.connection;

import static java.util.Objects.requireNonNull;

import io.klamm.core.api.BurstHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.quota.Meter;
import io.klamm.core.quota.ThreadTime;
import io.klamm.core.security.Access;
import io.klamm.network.counts.ApiCounts;
import io.klamm.network.counts.ReplyErrors;
import io.klamm.network.dispatch.Route;
import io.klamm.network.login.Session;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** One request, from its start to its reply. The connection's loop owns what is not volatile. */
final class Exchange implements Caller, Session.Holder {
    final Route route;
    final int correlationId;
    volatile boolean expectsReply;

    private final Connection connection;
    private final String clientId;
    private final KafkaPrincipal principal;
    private final @Nullable Sidetrack sidetrack;
    private @Nullable CompletableFuture<ApiMessage> result;
    private @Nullable Runnable onDisconnect;
    private @Nullable Runnable onRequestBehind;
    private Meter meter = Meter.FREE;
    private final ApiCounts counts;
    private int weight;
    private long seenNanos;
    private long startNanos;
    private long handledNanos;

    /** 0 unless the answer came after the handler had returned. */
    private volatile long answeredNanos;

    private volatile boolean proceeded;
    private volatile boolean pending;

    Exchange(
            Connection connection,
            Route route,
            int correlationId,
            String clientId,
            boolean expectsReply,
            ApiCounts counts) {
        this.counts = counts;
        this.connection = connection;
        this.route = route;
        this.correlationId = correlationId;
        this.clientId = clientId;
        principal = connection.session().principal();
        this.expectsReply = expectsReply;
        // These ask no authorizer, and the login's state belongs to the loop.
        sidetrack = route.isOfLogin() || route.api() == ApiKeys.API_VERSIONS ? null : connection.sidetrack;
    }

    /** Its frame was whole at {@code seenNanos}, and its turn came at {@code startNanos}, if it has a weight. */
    void arrived(int weight, int sizeBytes, long seenNanos, long startNanos) {
        counts.asked(route.isBare() ? 0 : route.version());
        if (weight > 0) {
            this.weight = weight;
            this.seenNanos = seenNanos;
            this.startNanos = startNanos;
            counts.began(weight, sizeBytes, startNanos - seenNanos);
        }
    }

    /** How many requests it stands for in the histograms; 0 if it is not timed. */
    int weight() {
        return weight;
    }

    /** Its reply's turn came at {@code sendingNanos}, and that is now on its way. */
    void left(ApiMessage reply, long sendingNanos) {
        if (weight > 0) {
            long answered = !pending ? handledNanos : answeredNanos == 0 ? sendingNanos : answeredNanos;
            counts.ended(weight, seenNanos, startNanos, handledNanos, answered, sendingNanos, meter.throttledMs());
        }
        ReplyErrors.count(reply, counts);
    }

    void meterWith(Meter given) {
        meter = given;
    }

    /** Whether later requests may start with it. One that a quota counts may mute them, so it ends a burst. */
    boolean mayHaveCompany() {
        return route.handler() instanceof BurstHandler && sidetrack == null && meter.equals(Meter.FREE);
    }

    /** Calls the handler. */
    void start(ApiMessage request) {
        if (meter.isTimed()) {
            ThreadTime.run(meter, () -> handle(request));
        } else {
            handle(request);
        }
    }

    private void handle(ApiMessage request) {
        CompletableFuture<ApiMessage> answer;
        try {
            answer = sidetrack == null
                    ? route.handler().handle(this, request).toCompletableFuture()
                    : CompletableFuture.supplyAsync(() -> route.handler().handle(this, request), sidetrack)
                            .thenCompose(reply -> reply);
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        await(answer);
    }

    /** The handler has returned. If it has not answered, the connection is woken when it does, or proceeds. */
    void await(CompletableFuture<ApiMessage> answer) {
        result = answer;
        handledNanos = weight > 0 ? System.nanoTime() : 0;
        if (!answer.isDone()) {
            pending = true;
            CompletableFuture<?> unused = answer.whenComplete((reply, failure) -> {
                answeredNanos = weight > 0 ? System.nanoTime() : 0;
                connection.wake();
            });
        }
    }

    boolean isDone() {
        return result != null && result.isDone();
    }

    /** Whether the handler has finished with the request's buffers. */
    boolean hasProceeded() {
        return isDone() || proceeded;
    }

    /** Throws the handler's failure, if it had one. */
    ApiMessage reply() {
        return requireNonNull(result).join();
    }

    /** Ends a long wait early, since the connection is about to close or has. */
    void cutShort() {
        Runnable action = onDisconnect;
        onDisconnect = null;
        if (action != null && !isDone()) {
            action.run();
        }
    }

    /** Another request waits for this one. */
    void nudge() {
        Runnable action = onRequestBehind;
        onRequestBehind = null;
        if (action != null && !isDone()) {
            action.run();
        }
    }

    @Override
    public void answered(short errorCode) {
        counts.answered(errorCode);
    }

    @Override
    public short apiVersion() {
        return route.version();
    }

    @Override
    public ApiKeys api() {
        return route.api();
    }

    @Override
    public Session session() {
        return connection.session();
    }

    @Override
    public KafkaPrincipal principal() {
        return principal;
    }

    @Override
    public SecurityProtocol protocol() {
        return session().protocol();
    }

    @Override
    public Access access() {
        return new Access(connection.accessControl(), this);
    }

    @Override
    public String clientId() {
        return clientId;
    }

    @Override
    public String listenerName() {
        return connection.listenerName();
    }

    @Override
    public InetAddress address() {
        return connection.address();
    }

    @Override
    public Executor loop() {
        return sidetrack == null ? connection.loop() : sidetrack;
    }

    @Override
    public Future<?> after(long delayMs, Runnable task) {
        return connection
                .loop()
                .schedule(sidetrack == null ? task : () -> sidetrack.execute(task), delayMs, TimeUnit.MILLISECONDS);
    }

    @Override
    public int correlationId() {
        return correlationId;
    }

    @Override
    public void proceed() {
        proceeded = true;
        if (pending) {
            connection.wake();
        }
    }

    @Override
    public void disconnect(String reason) {
        connection.disconnect(reason);
    }

    @Override
    public void disconnectUnanswered(String reason) {
        expectsReply = false;
        disconnect(reason);
    }

    @Override
    public void onDisconnect(Runnable action) {
        if (sidetrack != null) {
            backOnLoop(() -> onDisconnect = () -> sidetrack.execute(action));
            return;
        }
        onDisconnect = action;
        if (connection.isEnding()) {
            connection.wake();
        }
    }

    @Override
    public void onRequestBehind(Runnable action) {
        if (sidetrack != null) {
            backOnLoop(() -> onRequestBehind = () -> sidetrack.execute(action));
            return;
        }
        onRequestBehind = action;
    }

    private void backOnLoop(Runnable change) {
        connection.onLoop(() -> {
            change.run();
            connection.wake();
        });
    }

    @Override
    public Meter meter() {
        return meter;
    }

    @Override
    public <T> T ofConnection(Class<T> type, Supplier<T> first) {
        Object kept = connection.kept.get(type);
        if (kept == null) {
            kept = first.get();
            connection.kept.put(type, kept);
        }
        return type.cast(kept);
    }
}
