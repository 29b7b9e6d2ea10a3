package io.klamm.core.quota;

import org.apache.kafka.common.protocol.ApiMessage;

/** What one request uses of its sender's quotas. Any thread may call it, unless a method says otherwise. */
public interface Meter {
    /** For a request that no quota covers. */
    Meter FREE = new Meter() {
        @Override
        public boolean isTimed() {
            return false;
        }

        @Override
        public void worked(long nanos) {}

        @Override
        public int fetchBytes() {
            return Integer.MAX_VALUE;
        }

        @Override
        public boolean tryMutate(String topic, int partitions) {
            return true;
        }

        @Override
        public void end(ApiMessage reply) {}
    };

    /** Whether threads' time counts; see {@link ThreadTime}. */
    boolean isTimed();

    void worked(long nanos);

    /** The most that a fetch may return; 0 if its reply must be empty. Call it once, on the loop. */
    int fetchBytes();

    /** Counts partitions that are made or deleted, once for each topic. False if the change must be refused. */
    boolean tryMutate(String topic, int partitions);

    /** How long {@link #end} has told the client to wait. */
    default long throttledMs() {
        return 0;
    }

    /** Counts the reply, writes the throttle time into it, and mutes the connection. Call it on the loop. */
    void end(ApiMessage reply);
}
