package io.klamm.core.api;

import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.protocol.ApiMessage;

/** Connections from this broker to others. The network module provides it. */
public interface Peers {
    /** A thread for some links. Its owner may block it, which holds up only those. */
    Loop newLoop(String threadName);

    /** Any thread may call {@link #execute} and {@link #close}; all else belongs to the loop. */
    interface Loop extends Executor {
        /** Does nothing once the loop is closed. */
        @Override
        void execute(Runnable task);

        /** In real time, as befits a wait for the network. */
        void after(long delayMs, Runnable task);

        /** Begins to connect. The link ends unless broker {@code brokerId} of this cluster answers there. */
        Link dial(int brokerId, Endpoint endpoint, Options options);

        /** Ends the links, and waits for the thread. */
        void close() throws InterruptedException;
    }

    /** One connection, which is not made again. Its loop owns it, and runs whatever depends on its results. */
    interface Link {
        /** Completes once the other host has accepted the connection. */
        CompletionStage<Void> connected();

        CompletionStage<Ending> ended();

        /**
         * Sends {@code request} at the highest version that both sides have. The result fails if the link ends first, as
         * it does after {@code timeoutMs}. Record batches in the reply last only while the result's dependents run.
         */
        <R extends ApiMessage> CompletionStage<R> send(ApiMessage request, Class<R> replyType, long timeoutMs);

        /** Makes the other broker answer now a fetch that it has parked. */
        void nudge(long timeoutMs);

        void close();
    }

    /**
     * How to connect.
     *
     * @param timeoutMs for making the connection
     * @param receiveBufferBytes -1 leaves it to the system
     * @param silent whether nothing is ever sent, since only the connection itself is of interest
     */
    record Options(long timeoutMs, int receiveBufferBytes, int maxReplyBytes, boolean silent) {
        public static Options probe(long timeoutMs) {
            return new Options(timeoutMs, -1, 0, true);
        }
    }

    /** Why a link is over. */
    enum Ending {
        /** The host answered that nothing listens at the port. */
        REFUSED,
        OTHER
    }
}
