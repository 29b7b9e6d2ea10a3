package io.klamm.quota.client;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.klamm.config.BrokerConfig;
import io.klamm.quota.callback.QuotaCallback;
import io.klamm.quota.rule.Entity;
import io.klamm.quota.rule.Kind;
import io.klamm.quota.rule.RuleBook;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private static final Entity.Name ANN = new Entity.Name("ann");
    private static final Entity.Name APP = new Entity.Name("app");
    private static final Entity.Name DEFAULT = Entity.Name.DEFAULT;
    private static final List<Entity> PRECEDENCE = List.of(
            new Entity(ANN, APP, null),
            new Entity(ANN, DEFAULT, null),
            new Entity(ANN, null, null),
            new Entity(DEFAULT, APP, null),
            new Entity(DEFAULT, DEFAULT, null),
            new Entity(DEFAULT, null, null),
            new Entity(null, APP, null),
            new Entity(null, DEFAULT, null));

    private final RuleBook book = new RuleBook(Map.of(Kind.PRODUCE, 99.0));
    private final Ledger ledger = new Ledger(
            book, mock(QuotaCallback.class), BrokerConfig.of(Map.of()).quota(), 1_024);

    @Test
    void theMostSpecificRuleOfEachKindHolds() {
        for (int rank = 0; rank < PRECEDENCE.size(); rank++) {
            book.put(PRECEDENCE.get(rank), Map.of(Kind.PRODUCE, rank + 1.0));
        }
        for (int rank = 0; rank < PRECEDENCE.size(); rank++) {
            assertThat(share("ann", "app").limit().perSecond()).isEqualTo(rank + 1.0);
            book.put(PRECEDENCE.get(rank), Map.of(Kind.FETCH, 5.0));
        }
        assertThat(share("ann", "app").limit().perSecond()).isEqualTo(99);
    }

    @Test
    void clientsShareAQuotaIfTheyAgreeInAllThatItsRuleNames() {
        for (Entity entity : PRECEDENCE) {
            book.put(entity, Map.of(Kind.PRODUCE, 1.0));
            Share share = share("ann", "app");

            assertThat(share.equals(share("ann", "other")))
                    .as("another client id under %s", entity)
                    .isEqualTo(entity.client() == null);
            assertThat(share.equals(share("bob", "app")))
                    .as("another user under %s", entity)
                    .isEqualTo(entity.user() == null);
            book.put(entity, Map.of());
        }
    }

    @Test
    void requestsAreNotMeteredOnceTheirLastQuotaIsGone() {
        RuleBook plain = new RuleBook(Map.of());
        plain.put(new Entity(null, null, DEFAULT), Map.of(Kind.CONNECTIONS, 1.0));
        assertThat(plain.limitsRequests()).isFalse();

        plain.put(PRECEDENCE.get(0), Map.of(Kind.FETCH, 1.0));
        plain.put(PRECEDENCE.get(0), Map.of(Kind.FETCH, 2.0));
        assertThat(plain.limitsRequests()).isTrue();

        plain.put(PRECEDENCE.get(0), Map.of());
        assertThat(plain.limitsRequests()).isFalse();
    }

    @Test
    void aThrottleTimeCanBeWrittenIntoEveryReply() {
        for (ApiKeys api : ApiKeys.brokerApis()) {
            for (short version : api.allVersions()) {
                ApiMessage reply = api.messageType.newResponse();
                ThrottleTimes.set(reply, version, 7);
                boolean hasField = api.messageType.responseSchemas()[version].get("throttle_time_ms") != null;
                assertThat(reply.toString().contains("throttleTimeMs=7"))
                        .as("%s v%s", api, version)
                        .isEqualTo(hasField);
            }
        }
    }

    private Share share(String user, String clientId) {
        return requireNonNull(ledger.sharesOf(new KafkaPrincipal(KafkaPrincipal.USER_TYPE, user), clientId)
                .produce());
    }
}
