package io.klamm.quota.rate;

/** A balance that grows at a rate, and may be overdrawn. It takes time as an argument, and its owner guards it. */
public final class Bucket {
    private Limit limit;
    private double balance;
    private long atMs;

    public Bucket(Limit limit, long nowMs) {
        this.limit = limit;
        balance = limit.initial();
        atMs = nowMs;
    }

    /** Adds what the time since the last call has earned. {@code next} holds from now on. */
    public Bucket advance(Limit next, long nowMs) {
        balance = Math.min(balanceAt(nowMs), next.burst());
        limit = next;
        atMs = Math.max(atMs, nowMs);
        return this;
    }

    public double balance() {
        return balance;
    }

    public Bucket spend(double amount) {
        balance -= amount;
        return this;
    }

    /** Like {@link #spend}, but runs up no more debt than all windows repay. */
    public void spendWithinWindows(double amount) {
        balance = Math.min(balance, Math.max(balance - amount, -limit.burst()));
    }

    /** How long until the debt and {@code more} are earned. With a rate of 0, that is for ever. */
    public long waitMs(double more) {
        return balance >= more ? 0 : (long) Math.ceil((more - balance) * 1_000 / limit.perSecond());
    }

    /** What its client would gain if it were forgotten, in seconds of its rate; negative if it would lose. */
    double worthKeeping(long nowMs) {
        return (limit.initial() - balanceAt(nowMs)) / Math.max(limit.perSecond(), Double.MIN_NORMAL);
    }

    long idleMs(long nowMs) {
        return nowMs - atMs;
    }

    private double balanceAt(long nowMs) {
        return Math.min(limit.burst(), balance + Math.max(0, nowMs - atMs) * limit.perSecond() / 1_000);
    }
}
