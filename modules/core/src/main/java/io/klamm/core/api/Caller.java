package io.klamm.core.api;

import io.klamm.core.quota.Meter;
import io.klamm.core.security.Access;
import io.klamm.core.security.Client;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** One request's sender and connection. Any thread may call these methods, unless one says otherwise. */
public interface Caller extends Client {
    /** What it may do. */
    Access access();
    /** What this request uses of its quotas. */
    default Meter meter() {
        return Meter.FREE;
    }

    /** The connection's one instance of {@code type}, which lives as long as it does. Call it on the loop. */
    default <T> T ofConnection(Class<T> type, Supplier<T> first) {
        return first.get();
    }

    /** The client's own name for itself, empty if it gave none. It is the client's text: quote it in a log. */
    @Override
    String clientId();

    /** Counts one partition's error code, {@code NONE} too. Only Produce calls it; other replies are searched for theirs. */
    default void answered(short errorCode) {}

    /** The connection's event loop, or what stands in for it while the authorizer may block. */
    Executor loop();

    /** Runs {@code task} on the loop, in real time. */
    Future<?> after(long delayMs, Runnable task);

    /** Gives up the request's buffers, and lets the next {@linkplain Serves#pipelined pipelined} request start. */
    void proceed();

    /** Closes the connection once earlier replies are sent. */
    void disconnect(String reason);

    /** Like {@link #disconnect}, and this request's own reply is not sent. Call it before the result completes. */
    default void disconnectUnanswered(String reason) {
        disconnect(reason);
    }

    /**
     * Runs {@code action} on the loop if the connection closes before this request's result completes, so that a long
     * wait can end early. Call it on the loop, at most once.
     */
    void onDisconnect(Runnable action);

    /** Like {@link #onDisconnect}, for when another request has come and waits for this one. */
    void onRequestBehind(Runnable action);
}
