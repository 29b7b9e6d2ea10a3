package io.klamm.integration.quotas;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.Tree;
import io.klamm.testkit.TestBroker;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterClientQuotasOptions;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaAdminTest {
    private static TestBroker broker;
    private static Admin admin;

    @BeforeAll
    static void start() {
        broker = TestBroker.start();
        admin = new Clients(broker.bootstrapServers()).admin();
    }

    @AfterAll
    static void stop() {
        admin.close();
        broker.close();
    }

    @Test
    void quotasAreStoredInKafkasZnodesAndFoundByFilters() throws Exception {
        ClientQuotaEntity user = Quota.entity("user", "CN=a/b");
        ClientQuotaEntity pair = Quota.entity("user", "CN=a/b", "client-id", null);
        ClientQuotaEntity address = Quota.entity("ip", "2001:db8::1");
        admin.alterClientQuotas(Stream.of(pair, user)
                        .map(entity -> new ClientQuotaAlteration(
                                entity, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1e7))))
                        .toList())
                .all()
                .get();
        Quota.set(admin, address, "connection_creation_rate", 0.0).get();

        List<ClientQuotaFilterComponent> byName = List.of(ClientQuotaFilterComponent.ofEntity("user", "CN=a/b"));
        assertThat(describe(ClientQuotaFilter.contains(byName))).containsOnlyKeys(user, pair);
        assertThat(describe(ClientQuotaFilter.containsOnly(byName)))
                .isEqualTo(Map.of(user, Map.of("producer_byte_rate", 1e7)));
        assertThat(describe(
                        ClientQuotaFilter.contains(List.of(ClientQuotaFilterComponent.ofDefaultEntity("client-id")))))
                .containsOnlyKeys(pair);
        assertThat(describe(ClientQuotaFilter.contains(List.of(ClientQuotaFilterComponent.ofEntityType("ip")))))
                .containsOnlyKeys(address);
        try (Tree tree = new Tree(broker.zooKeeperConnect())) {
            String path = "/config/users/CN%3Da%2Fb/clients/<default>";
            assertThat(tree.read(path)).isEqualTo("{'version':1,'config':{'producer_byte_rate':'10000000'}}");
            Quota.set(admin, pair, "producer_byte_rate", null).get();
            assertThat(tree.stat(path)).isNull();
        }
        assertThat(describe(ClientQuotaFilter.all())).containsKey(user).doesNotContainKey(pair);
    }

    @Test
    void aCredentialSurvivesAndNeverShows() throws Exception {
        ClientQuotaEntity ann = Quota.entity("user", "ann");
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "ann", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "secret")))
                .all()
                .get();
        assertThat(describe(ClientQuotaFilter.all())).doesNotContainKey(ann);

        Quota.set(admin, ann, "request_percentage", 12.5).get();
        assertThat(describe(ClientQuotaFilter.all())).containsEntry(ann, Map.of("request_percentage", 12.5));
        assertThat(Requests.failureOf(Quota.set(admin, ann, "SCRAM-SHA-256", null)))
                .isInstanceOf(InvalidRequestException.class);
        Quota.set(admin, ann, "request_percentage", null).get();

        assertThat(admin.describeUserScramCredentials(List.of("ann"))
                        .description("ann")
                        .get()
                        .credentialInfos())
                .hasSize(1);
    }

    @Test
    void whatAnOldToolWritesIsInForceAndABadValueLeavesTheLastGoodOne() throws Exception {
        ClientQuotaEntity old = Quota.entity("client-id", "old");
        try (Tree tree = new Tree(broker.zooKeeperConnect())) {
            tree.create("/config/clients/old", "{'version':1,'config':{'producer_byte_rate':'1024'}}");
            Await.untilAsserted(
                    () -> assertThat(describe(ClientQuotaFilter.all())).containsKey(old));
            tree.set(
                    "/config/clients/old",
                    "{'version':1,'config':{'producer_byte_rate':'fast','consumer_byte_rate':'5'}}");
        }
        Await.untilAsserted(() -> assertThat(describe(ClientQuotaFilter.all()))
                .containsEntry(old, Map.of("producer_byte_rate", 1024.0, "consumer_byte_rate", 5.0)));
    }

    @ParameterizedTest
    @CsvSource({
        "user,bad,producer_byte_rate,1.5,whole number", "user,bad,consumer_byte_rate,0,whole number",
                "user,bad,request_percentage,NaN,above 0",
        "user,bad,connection_creation_rate,1,no quota of this entity", "user,'',producer_byte_rate,1,characters",
                "group,bad,producer_byte_rate,1,entity type",
        "ip,bad,connection_creation_rate,1,host names", "ip,192.0.2.1,producer_byte_rate,1,no quota of this entity"
    })
    void aBadChangeIsRefusedWithItsCause(String type, String name, String key, double value, String cause) {
        assertThat(Requests.failureOf(Quota.set(admin, Quota.entity(type, name), key, value)))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aDryRunStoresNothing() throws Exception {
        ClientQuotaEntity dry = Quota.entity("client-id", "dry");
        admin.alterClientQuotas(
                        List.of(new ClientQuotaAlteration(
                                dry, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1.0)))),
                        new AlterClientQuotasOptions().validateOnly(true))
                .all()
                .get();

        assertThat(describe(ClientQuotaFilter.all())).doesNotContainKey(dry);
    }

    @Test
    void aPrincipalWithoutAclsCanNeitherTouchQuotasNorPassForABroker() throws Exception {
        try (TestBroker guarded = TestBroker.start(Map.of(
                        "authorizer.class.name",
                        "kafka.security.authorizer.AclAuthorizer",
                        "quota.consumer.default",
                        "1"));
                Admin stranger = new Clients(guarded.bootstrapServers()).admin();
                RawClient client = RawClient.connect(guarded.port())) {
            assertThat(Requests.failureOf(Quota.set(stranger, Quota.RAW, "consumer_byte_rate", 1e9)))
                    .isInstanceOf(ClusterAuthorizationException.class);
            assertThat(Requests.failureOf(stranger.describeClientQuotas(ClientQuotaFilter.all())
                            .entities()))
                    .isInstanceOf(ClusterAuthorizationException.class);
            assertThat(client.exchange(
                                    Requests.fetch("events", 0).setReplicaId(7),
                                    Requests.FETCH_VERSION,
                                    FetchResponseData.class)
                            .throttleTimeMs())
                    .isPositive();
        }
    }

    private static Map<ClientQuotaEntity, Map<String, Double>> describe(ClientQuotaFilter filter) throws Exception {
        return admin.describeClientQuotas(filter).entities().get();
    }
}
