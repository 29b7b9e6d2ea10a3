package io.klamm.quota.rate;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.QuotaConfig;
import io.klamm.seeds.Seeds;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BucketsTest {
    private static final Limit LIMIT = Limit.steady(1_000, new QuotaConfig.Windows(11, 1));

    @Test
    void aClientThatWaitsAsToldKeepsToTheRate() {
        Seeds.forEach(200, random -> {
            Bucket bucket = new Bucket(LIMIT, 0);
            long nowMs = 0;
            long used = 0;
            while (nowMs < 30_000) {
                int amount = 1 + random.nextInt(900);
                used += amount;
                nowMs += bucket.advance(LIMIT, nowMs).spend(amount).waitMs(0);
            }
            assertThat(used - nowMs).isBetween(999L, 1_000L);
        });
    }

    @Test
    void savingsEndWithTheWindows() {
        assertThat(new Bucket(LIMIT, 0).advance(LIMIT, 3_600_000).balance()).isEqualTo(11_000);
    }

    @Test
    void aNewRateRepaysAnOldDebt() {
        Bucket bucket = new Bucket(LIMIT, 0).spend(101_000);

        assertThat(bucket.waitMs(0)).isEqualTo(100_000);
        assertThat(bucket.advance(new Limit(100_000, 100_000, 100_000), 0).waitMs(0))
                .isEqualTo(1_000);
        assertThat(bucket.advance(new Limit(0, 0, 0), 0).waitMs(0)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void whatCouldNotBeHeldBackIsForgottenWithItsWindows() {
        Bucket bucket = new Bucket(LIMIT, 0);
        bucket.spendWithinWindows(1e9);

        assertThat(bucket.waitMs(0)).isEqualTo(11_000);
    }

    @Test
    void aFloodOfNamesIsForgottenAndNeitherClearsADebtNorSlowsANewcomer() {
        Buckets table = new Buckets(1_024);
        assertThat(spend(table, -1, 6_000, 0)).isEqualTo(5_000);

        long longestWaitMs = LongStream.range(0, 1_000_000)
                .map(name -> spend(table, name, 900, 0))
                .max()
                .orElseThrow();

        assertThat(longestWaitMs).isZero();
        assertThat(spend(table, -1, 0, 0)).isEqualTo(5_000);
        long remembered = LongStream.range(0, 1_000_000)
                .filter(name -> table.use(name, LIMIT, 0, bucket -> (long) bucket.balance()) < 1_000)
                .count();
        assertThat(remembered).isLessThanOrEqualTo(1_024);
    }

    @Test
    void anIdleClientExpiresOnceItOwesNothing() {
        Buckets table = new Buckets(1_024);
        spend(table, 1, 10, 0);
        spend(table, 2, 1_000 + Buckets.IDLE_MS + 7_000, 0);

        table.expire(Buckets.IDLE_MS);

        assertThat(spend(table, 1, 2_000, Buckets.IDLE_MS))
                .as("its savings are gone")
                .isEqualTo(1_000);
        assertThat(spend(table, 2, 0, Buckets.IDLE_MS)).isEqualTo(7_000);
    }

    private static long spend(Buckets table, long key, long amount, long nowMs) {
        return table.use(
                key, LIMIT, nowMs, bucket -> bucket.spend((double) amount).waitMs(0));
    }
}
