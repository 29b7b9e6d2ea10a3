package io.klamm.quota.client;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;

/** What limits one user with one client id, as of one edition of the rules. A kind without a quota is null. */
record Shares(
        long edition,
        KafkaPrincipal user,
        String clientId,
        @Nullable Share produce,
        @Nullable Share fetch,
        @Nullable Share threadTime,
        @Nullable Share mutations) {
    boolean isFree() {
        return produce == null && fetch == null && threadTime == null && mutations == null;
    }

    /** How long the largest debt takes to repay. */
    long waitMs(long nowMs) {
        return Stream.of(produce, fetch, threadTime, mutations)
                .filter(Objects::nonNull)
                .mapToLong(share -> share.spend(0, nowMs))
                .max()
                .orElse(0);
    }
}
