package io.klamm.core.quota;

/** One rate of copying, shared by all that it limits on this broker. Any thread may call it. */
public interface Pace {
    Pace UNLIMITED = new Pace() {
        @Override
        public boolean limits() {
            return false;
        }

        @Override
        public long waitMs(long pendingBytes) {
            return 0;
        }

        @Override
        public void spend(long bytes, boolean inSync) {}
    };

    boolean limits();

    /** How long until more may be copied, after {@code pendingBytes} that are not spent yet. */
    long waitMs(long pendingBytes);

    /** Bytes for a replica that is {@code inSync} cannot be held back, and are forgotten with their windows. */
    void spend(long bytes, boolean inSync);
}
