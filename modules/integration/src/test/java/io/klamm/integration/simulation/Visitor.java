package io.klamm.integration.simulation;

import io.klamm.core.api.Caller;
import io.klamm.core.security.Access;
import io.klamm.core.spi.AccessControl;
import java.net.InetAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/** The sender of one request, as a handler sees it. */
final class Visitor implements Caller {
    private final short version;
    private final Threads threads;
    private Runnable onInterruption = () -> {};

    Visitor(int version, Threads threads) {
        this.version = (short) version;
        this.threads = threads;
    }

    /** Another request has come, or the connection has closed. Either ends a parked fetch. */
    void interrupt() {
        onInterruption.run();
    }

    @Override
    public short apiVersion() {
        return version;
    }

    @Override
    public String clientId() {
        return "";
    }

    @Override
    public String listenerName() {
        return "PLAINTEXT";
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public Executor loop() {
        return task -> threads.after(0, task);
    }

    @Override
    public Future<?> after(long delayMs, Runnable task) {
        FutureTask<Boolean> deadline = new FutureTask<>(task, true);
        threads.after(delayMs, deadline);
        return deadline;
    }

    @Override
    public int correlationId() {
        return 0;
    }

    @Override
    public void proceed() {}

    @Override
    public void disconnect(String reason) {
        throw new IllegalStateException("No simulated request deserves a disconnection: " + reason);
    }

    @Override
    public void onDisconnect(Runnable action) {
        onInterruption = action;
    }

    @Override
    public void onRequestBehind(Runnable action) {
        onInterruption = action;
    }

    @Override
    public KafkaPrincipal principal() {
        return KafkaPrincipal.ANONYMOUS;
    }

    @Override
    public SecurityProtocol protocol() {
        return SecurityProtocol.PLAINTEXT;
    }

    @Override
    public ApiKeys api() {
        throw new UnsupportedOperationException("Nothing is audited");
    }

    @Override
    public Access access() {
        return new Access(
                new AccessControl() {
                    @Override
                    public boolean allows(
                            AuthorizableRequestContext client,
                            AclOperation operation,
                            ResourceType type,
                            String name,
                            boolean audited) {
                        return true;
                    }

                    @Override
                    public boolean allowsAny(
                            AuthorizableRequestContext client, AclOperation operation, ResourceType type) {
                        return true;
                    }
                },
                this);
    }
}
