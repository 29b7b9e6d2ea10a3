package io.klamm.network.connection;

import static java.util.Objects.requireNonNull;

import io.klamm.core.api.Caller;
import io.klamm.core.quota.Meter;
import io.klamm.core.quota.ThreadTime;
import io.klamm.core.security.Access;
import io.klamm.network.dispatch.Route;
import io.klamm.network.login.Session;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** One request, from its start to its reply. The connection's loop owns what is not volatile. */
final class Exchange implements Caller, Session.Holder {
    final Route route;
    final int correlationId;
    final boolean expectsReply;

    private final Connection connection;
    private final String clientId;
    private final KafkaPrincipal principal;
    private @Nullable CompletableFuture<ApiMessage> result;
    private @Nullable Runnable onDisconnect;
    private @Nullable Runnable onRequestBehind;
    private Meter meter = Meter.FREE;
    private volatile boolean proceeded;
    private volatile boolean pending;

    Exchange(Connection connection, Route route, int correlationId, String clientId, boolean expectsReply) {
        this.connection = connection;
        this.route = route;
        this.correlationId = correlationId;
        this.clientId = clientId;
        principal = connection.session().principal();
        this.expectsReply = expectsReply;
    }

    /** Calls the handler. If that does not answer at once, the connection is woken when it does, or proceeds. */
    void start(ApiMessage request, Meter meter) {
        this.meter = meter;
        if (meter.isTimed()) {
            ThreadTime.run(meter, () -> handle(request));
        } else {
            handle(request);
        }
    }

    private void handle(ApiMessage request) {
        try {
            result = route.handler().handle(this, request).toCompletableFuture();
        } catch (RuntimeException e) {
            result = CompletableFuture.failedFuture(e);
        }
        if (!result.isDone()) {
            pending = true;
            CompletableFuture<?> unused = result.whenComplete((reply, failure) -> connection.wake());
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
    public ScheduledExecutorService loop() {
        return connection.loop();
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
    public void onDisconnect(Runnable action) {
        onDisconnect = action;
        if (connection.isEnding()) {
            connection.wake();
        }
    }

    @Override
    public void onRequestBehind(Runnable action) {
        onRequestBehind = action;
    }

    @Override
    public Meter meter() {
        return meter;
    }
}
