package io.klamm.integration.security;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.klamm.integration.fixture.ClusterView;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kerby.kerberos.kerb.KrbException;

/** A listener for each way to connect securely, for brokers from the tarball, with a KDC and an OAuth issuer. */
public final class Logins implements AutoCloseable {
    private static final String USER = "alice";
    private static final String PASSWORD = "alice-secret";
    private static final String SASL_KEYS = "listener.name.sasl_ssl.";

    private final Path folder = Files.createTempDirectory("klamm-logins-");
    private final Authority authority = new Authority();
    private final Issuer issuer = new Issuer();
    private final Kdc kdc = new Kdc(folder);
    private final String brokersTicket = kdc.enrol("kafka/localhost");
    private final String usersTicket = kdc.enrol(USER);
    private final ListMultimap<String, String> addresses = ArrayListMultimap.create();

    public Logins() throws IOException, KrbException {}

    /** For one further broker. */
    public Setup setup() throws IOException, GeneralSecurityException {
        List<String> listeners = new ArrayList<>();
        for (String name : List.of("SSL", "MUTUAL", "SASL_SSL")) {
            String address = "localhost:" + FreePort.take();
            addresses.put(name, address);
            listeners.add(name + "://" + address);
        }
        Map<String, String> settings = Guest.merged(
                authority.issue("CN=broker").storedIn(folder.resolve("keys-" + addresses.size()), "PKCS12"),
                Map.of(
                        "ssl.truststore.type", "PEM",
                        "ssl.truststore.location",
                                Files.writeString(folder.resolve("root.pem"), authority.rootPem())
                                        .toString(),
                        "listener.name.mutual.ssl.client.auth", "required",
                        "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,GSSAPI,OAUTHBEARER",
                        "sasl.kerberos.service.name", "kafka",
                        "sasl.oauthbearer.jwks.endpoint.url", issuer.url("/keys"),
                        "sasl.oauthbearer.expected.audience", "klamm"),
                Map.of(
                        SASL_KEYS + "plain.sasl.jaas.config", Guest.plainJaas("user_" + USER + "=\"" + PASSWORD + "\""),
                        SASL_KEYS + "scram-sha-256.sasl.jaas.config", Guest.scramJaas(""),
                        SASL_KEYS + "scram-sha-512.sasl.jaas.config", Guest.scramJaas(""),
                        SASL_KEYS + "gssapi.sasl.jaas.config", brokersTicket,
                        SASL_KEYS + "oauthbearer.sasl.jaas.config", Issuer.MODULE + ";"));
        return Setup.listening(String.join(",", listeners), "SSL:SSL,MUTUAL:SSL,SASL_SSL:SASL_SSL")
                .plus(Setup.of(settings))
                .withJvmOption(kdc.jvmOption());
    }

    /** Call it once the brokers serve. */
    public void addScramUser(ClusterView cluster) throws Exception {
        for (ScramMechanism mechanism : List.of(ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512)) {
            cluster.admin(admin -> admin.alterUserScramCredentials(List.of(
                            new UserScramCredentialUpsertion(USER, new ScramCredentialInfo(mechanism, 4096), PASSWORD)))
                    .all());
        }
    }

    /** A Java client's settings, as are the next two. */
    public Map<String, String> tls() {
        return at("SSL", "SSL").settings();
    }

    public Map<String, String> mutualTls() {
        return at("MUTUAL", "SSL").with(authority.issue("CN=" + USER).inline()).settings();
    }

    public Map<String, String> sasl(String mechanism) {
        Guest door = at("SASL_SSL", "SASL_SSL");
        Guest known = switch (mechanism) {
            case "GSSAPI" -> door.using(mechanism, usersTicket).with(Map.of("sasl.kerberos.service.name", "kafka"));
            case "OAUTHBEARER" -> door.with(Issuer.presenting(issuer.signed(claims -> {})));
            default -> door.as(mechanism, USER, PASSWORD);
        };
        return known.settings();
    }

    private Guest at(String listener, String protocol) {
        return new Guest(Map.of(
                        "security.protocol", protocol, "bootstrap.servers", String.join(",", addresses.get(listener))))
                .with(authority.trusted());
    }

    @Override
    public void close() throws IOException, KrbException {
        issuer.close();
        kdc.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
