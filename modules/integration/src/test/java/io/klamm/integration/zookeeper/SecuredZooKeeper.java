package io.klamm.integration.zookeeper;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.security.Authority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;

/**
 * An operator's ZooKeeper, in a process of its own since its security settings are JVM-wide. One port takes SASL or
 * nothing, and the other demands the certificate in {@code broker.p12}.
 */
final class SecuredZooKeeper implements AutoCloseable {
    static final String STORE_PASSWORD = Authority.STORE_PASSWORD;
    static final String SASL_PASSWORD = "sasl-password";
    private static final Path JDK_TOOLS = Path.of(System.getProperty("java.home"), "bin");

    private final int plainPort = FreePort.take();
    private final int tlsPort = FreePort.take();
    private final RunningCommand process;

    /** Leaves {@code server.p12} and {@code broker.p12} in {@code folder}, and for each a {@code trusts-NAME.p12}. */
    SecuredZooKeeper(Path folder) throws IOException, GeneralSecurityException {
        makeStores(folder, "server");
        makeStores(folder, "broker");
        Files.writeString(
                folder.resolve("server.jaas"),
                "Server { org.apache.zookeeper.server.auth.DigestLoginModule required user_kafka=\"" + SASL_PASSWORD
                        + "\"; };");
        Files.writeString(folder.resolve("logback.xml"), "<configuration><root level=\"OFF\"/></configuration>");
        Files.writeString(folder.resolve("zoo.cfg"), """
                dataDir=./data
                admin.enableServer=false
                clientPortAddress=127.0.0.1
                clientPort=%d
                secureClientPortAddress=127.0.0.1
                secureClientPort=%d
                serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
                authProvider.sasl=org.apache.zookeeper.server.auth.SASLAuthenticationProvider
                fips-mode=false
                ssl.keyStore.location=server.p12
                ssl.keyStore.password=%3$s
                ssl.trustStore.location=trusts-broker.p12
                ssl.trustStore.password=%3$s
                ssl.enabledProtocols=TLSv1.2
                """.formatted(plainPort, tlsPort, STORE_PASSWORD));
        process = Command.of(JDK_TOOLS.resolve("java"), Distribution.QUICK_JVM)
                .and("-cp", Distribution.shared().home().resolve("libs") + "/*")
                .and("-Djava.security.auth.login.config=server.jaas", "-Dlogback.configurationFile=logback.xml")
                .and("org.apache.zookeeper.server.ZooKeeperServerMain", "zoo.cfg")
                .in(folder)
                .start();
    }

    private static void makeStores(Path folder, String name) throws IOException, GeneralSecurityException {
        Authority authority = new Authority();
        authority.issueFor("CN=" + name, "127.0.0.1").storedIn(folder.resolve(name + ".p12"), "PKCS12");
        authority.trustedIn(folder.resolve("trusts-" + name + ".p12"), "PKCS12");
    }

    String plainAddress() {
        return "127.0.0.1:" + plainPort;
    }

    int tlsPort() {
        return tlsPort;
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
