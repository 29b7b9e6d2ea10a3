package io.klamm.quota.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.klamm.config.QuotaConfig;
import io.klamm.quota.callback.QuotaCallback;
import io.klamm.quota.rate.Buckets;
import io.klamm.quota.rate.Limit;
import io.klamm.quota.rule.Entity;
import io.klamm.quota.rule.Kind;
import io.klamm.quota.rule.Rule;
import io.klamm.quota.rule.RuleBook;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;

/** Gives each client its buckets. Clients share one if they agree in all that their rule names. Any thread may call it. */
final class Ledger {
    private static final double NANOS_PER_PERCENT_OF_A_SECOND = 1e7;

    final Usages usages = new Usages();

    private final RuleBook book;
    private final QuotaCallback callback;
    private final QuotaConfig config;

    /** Keyed, so that nobody can pick a name that lands in another's bucket. A name of any length takes 8 bytes. */
    private final HashFunction hash;

    /** Clients make up their ids at will, so the buckets for each id are kept apart from those of named ones. */
    private final Buckets byAnyId;

    private final Buckets byName;
    private final Buckets byAddress;

    Ledger(RuleBook book, QuotaCallback callback, QuotaConfig config, int maxPerTable) {
        this.callback = callback;
        this.book = book;
        this.config = config;
        SecureRandom random = new SecureRandom();
        hash = Hashing.sipHash24(random.nextLong(), random.nextLong());
        byAnyId = new Buckets(maxPerTable);
        byName = new Buckets(maxPerTable);
        byAddress = new Buckets(maxPerTable);
    }

    long edition() {
        return book.edition() + callback.edition() + usages.edition();
    }

    /** A callback may sort each request differently, so its answers are not kept. */
    boolean holds(Shares shares, KafkaPrincipal user, String clientId) {
        return !callback.isPlugged()
                && shares.edition() == edition()
                && shares.user().getName().equals(user.getName())
                && shares.clientId().equals(clientId);
    }

    long windowMs() {
        return config.clients().sizeSeconds() * 1_000L;
    }

    Shares sharesOf(KafkaPrincipal user, String clientId) {
        return new Shares(
                edition(),
                user,
                clientId,
                share(Kind.PRODUCE, user, clientId),
                share(Kind.FETCH, user, clientId),
                share(Kind.THREAD_TIME, user, clientId),
                share(Kind.MUTATIONS, user, clientId));
    }

    private @Nullable Share share(Kind kind, KafkaPrincipal user, String clientId) {
        return callback.isPlugged() ? byCallback(kind, user, clientId) : byRule(kind, user.getName(), clientId);
    }

    private @Nullable Share byCallback(Kind kind, KafkaPrincipal user, String clientId) {
        QuotaCallback.Allotment allotment = callback.find(kind, user, clientId);
        if (allotment == null) {
            return null;
        }
        Hasher key = hash.newHasher().putUnencodedChars(kind.key());
        new TreeMap<>(allotment.tags())
                .entrySet().stream()
                        .map(String::valueOf)
                        .forEach(tag -> key.putInt(tag.length()).putUnencodedChars(tag));
        List<String> tags = allotment.tags().entrySet().stream()
                .flatMap(tag -> Stream.of(tag.getKey(), requireNonNullElse(tag.getValue(), "")))
                .toList();
        return new Share(byAnyId, key.hash().asLong(), limitOf(kind, allotment.value()), usages.of(kind, tags));
    }

    private @Nullable Share byRule(Kind kind, String user, String clientId) {
        Rule rule = book.find(kind, user, clientId);
        if (rule == null) {
            return null;
        }
        Entity entity = rule.entity();
        long key = hash.newHasher()
                .putUnencodedChars(kind.key())
                .putInt(entity.user() == null ? -1 : user.length())
                .putUnencodedChars(entity.user() == null ? "" : user)
                .putBoolean(entity.client() == null)
                .putUnencodedChars(entity.client() == null ? "" : clientId)
                .hash()
                .asLong();
        List<String> tags = List.of(
                "user", entity.user() == null ? "" : user, "client-id", entity.client() == null ? "" : clientId);
        return new Share(
                Entity.Name.DEFAULT.equals(entity.client()) ? byAnyId : byName,
                key,
                limitOf(kind, rule.value()),
                usages.of(kind, tags));
    }

    private Limit limitOf(Kind kind, double value) {
        // A bound keeps the sums finite.
        double perSecond = Math.min(
                kind == Kind.THREAD_TIME ? value * NANOS_PER_PERCENT_OF_A_SECOND : value, (double) Long.MAX_VALUE);
        return kind == Kind.MUTATIONS
                ? Limit.bursty(perSecond, config.mutations())
                : Limit.steady(perSecond, config.clients());
    }

    @Nullable
    Share shareOf(InetAddress address) {
        Rule rule = book.find(address);
        return rule == null
                ? null
                : new Share(
                        byAddress,
                        hash.hashBytes(address.getAddress()).asLong(),
                        Limit.bursty(rule.value(), config.clients()),
                        Usage.UNLISTED);
    }

    void expire(long nowMs) {
        usages.expire(nowMs);
        List.of(byAnyId, byName, byAddress).forEach(table -> table.expire(nowMs));
    }
}
