package io.klamm.integration.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.token.delegation.DelegationToken;

/** The users, ACLs, tokens, quotas and broker settings that each owner adds. The test's thread owns it. */
final class Rights {
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required ";
    private static final String RATE = "producer_byte_rate";

    private final Site site;
    private final List<String> owners = new ArrayList<>();
    private final List<DelegationToken> tokens = new ArrayList<>();
    private final Set<AclBinding> acls = new HashSet<>();

    Rights(Site site) {
        this.site = site;
    }

    /** A user named as the owner, with a quota. */
    void addUser(String owner) throws Exception {
        ScramCredentialInfo info = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
        site.admin(admin -> admin.alterUserScramCredentials(
                        List.of(new UserScramCredentialUpsertion(owner, info, passwordOf(owner))))
                .all());
        site.admin(admin -> admin.alterClientQuotas(List.of(
                        new ClientQuotaAlteration(entity(owner), List.of(new ClientQuotaAlteration.Op(RATE, 5e6)))))
                .all());
    }

    /** As {@link #addUser}, for a release that has no requests for that. */
    void addUser(String owner, KafkaRelease release, Path javaHome) throws IOException {
        release.toolOn(javaHome, "kafka.admin.ConfigCommand", "--zookeeper", site.zooKeeperConnect(), "--alter")
                .and("--entity-type", "users", "--entity-name", owner, "--add-config")
                .and("SCRAM-SHA-256=[password=" + passwordOf(owner) + "]," + RATE + "=5000000")
                .output();
    }

    /** The owner's user and topic must exist. Each owner gives one more broker a listener with a stored password. */
    void add(String owner) throws Exception {
        owners.add(owner);
        AccessControlEntry reads =
                new AccessControlEntry("User:" + owner, "*", AclOperation.READ, AclPermissionType.ALLOW);
        acls.add(new AclBinding(new ResourcePattern(ResourceType.TOPIC, owner, PatternType.LITERAL), reads));
        acls.add(new AclBinding(new ResourcePattern(ResourceType.GROUP, owner, PatternType.PREFIXED), reads));
        site.admin(admin -> admin.createAcls(acls).all());
        Await.untilAsserted(() -> {
            try (Admin admin = loggedIn(owner, passwordOf(owner), false)) {
                tokens.add(admin.createDelegationToken().delegationToken().get());
            }
        });
        int broker = owners.size();
        site.set(
                Integer.toString(broker),
                Map.of(
                        "listeners",
                        site.listeners(broker, Site.Listener.values()),
                        "listener.name.late.plain.sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required user_" + owner + "=\""
                                + passwordOf(owner) + "\";"));
        site.set("", Map.of("log.retention.ms", retentionMs()));
    }

    /** {@code quotasShow} is false for a release that cannot describe them. */
    void verify(boolean quotasShow) throws Exception {
        Await.untilAsserted(() -> assertThat(site.<Collection<AclBinding>>admin(
                        admin -> admin.describeAcls(AclBindingFilter.ANY).values()))
                .containsExactlyInAnyOrderElementsOf(acls));
        site.awaitSetting(3, "log.retention.ms", retentionMs());
        for (int index = 0; index < owners.size(); index++) {
            String owner = owners.get(index);
            DelegationToken token = tokens.get(index);
            int broker = index + 1;
            Await.untilAsserted(() -> seesOnlyItsTopic(owner, owner, passwordOf(owner), false));
            Await.untilAsserted(
                    () -> seesOnlyItsTopic(owner, token.tokenInfo().tokenId(), token.hmacAsBase64String(), true));
            Await.untilAsserted(() -> logsInByStoredPassword(owner, broker));
            if (quotasShow) {
                Await.untilAsserted(() -> assertThat(site.<Map<ClientQuotaEntity, Map<String, Double>>>admin(
                                admin -> admin.describeClientQuotas(ClientQuotaFilter.all())
                                        .entities()))
                        .containsEntry(entity(owner), Map.of(RATE, 5e6)));
            }
        }
    }

    private void seesOnlyItsTopic(String owner, String name, String password, boolean token) throws Exception {
        try (Admin admin = loggedIn(name, password, token)) {
            assertThat(admin.listTopics().names().get()).containsExactly(owner);
        }
    }

    private void logsInByStoredPassword(String owner, int broker) throws IOException {
        try (RawClient client = RawClient.connect(site.port(broker, Site.Listener.LATE))) {
            client.exchange(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class);
            byte[] login = ("\0" + owner + "\0" + passwordOf(owner)).getBytes(UTF_8);
            assertThat(client.exchange(
                                    new SaslAuthenticateRequestData().setAuthBytes(login),
                                    1,
                                    SaslAuthenticateResponseData.class)
                            .errorCode())
                    .isZero();
        }
    }

    private Admin loggedIn(String name, String password, boolean token) {
        return Admin.create(Map.of(
                "bootstrap.servers",
                site.clients(Site.Listener.SASL).bootstrapServers(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "SCRAM-SHA-256",
                "sasl.jaas.config",
                SCRAM + "username=\"" + name + "\" password=\"" + password + "\" tokenauth=" + token + ";"));
    }

    private String retentionMs() {
        return "90000000" + owners.size();
    }

    private static String passwordOf(String owner) {
        return owner + "-secret";
    }

    private static ClientQuotaEntity entity(String user) {
        return new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, user));
    }
}
