package io.klamm.quota.client;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.quota.Account;
import io.klamm.core.quota.Quotas;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.quota.callback.QuotaCallback;
import io.klamm.quota.rule.RuleBook;
import io.klamm.quota.rule.Rules;
import jakarta.inject.Inject;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Applies the rules to connections, and forgets idle clients. */
public final class ClientQuotas implements Quotas, Service {
    private static final long EXPIRY_PAUSE_MS = 60_000;

    /** A bucket takes less than 1/40 of this. */
    private static final int HEAP_BYTES_PER_BUCKET = 8 << 10;

    private static final int MAX_BUCKETS = 1 << 18;

    private final RuleBook book;
    private final Ledger ledger;
    private final QuotaCallback callback;
    private final Clock clock;
    private final Scheduler scheduler;
    private Scheduler.@Nullable Cancellable expiry;

    @Inject
    ClientQuotas(Rules rules, QuotaCallback callback, LiveConfig config, Clock clock, Scheduler scheduler) {
        this.callback = callback;
        this.clock = clock;
        this.scheduler = scheduler;
        book = rules.book();
        ledger = new Ledger(book, callback, config.current().quota(), (int)
                Math.min(MAX_BUCKETS, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_BUCKET));
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        expiry = scheduler.choreEvery(EXPIRY_PAUSE_MS, () -> ledger.expire(clock.elapsedMs()));
    }

    @Override
    public void stop() {
        if (expiry != null) {
            expiry.cancel();
        }
    }

    @Override
    public boolean limitsRequests() {
        return book.limitsRequests() || callback.isPlugged();
    }

    @Override
    public Account open() {
        return new ConnectionAccount(ledger, clock);
    }

    Usages usages() {
        return ledger.usages;
    }

    /** A connection that is refused does not count, so that a client which keeps trying gets in at its rate. */
    @Override
    public long connect(InetAddress address) {
        Share share = ledger.shareOf(address);
        if (share == null) {
            return 0;
        }
        return share.use(
                clock.elapsedMs(),
                bucket -> bucket.waitMs(1) > LONGEST_HOLD_MS
                        ? REFUSED
                        : bucket.spend(1).waitMs(0));
    }
}
