package io.klamm.benchmarks.servers;

import io.klamm.benchmarks.host.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A key with its own certificate.
 *
 * @param trust the clients' side, which trusts that certificate and no other
 */
public record SelfSigned(Path keyStore, SSLContext trust) {
    private static final String PASSWORD = "loopback";

    public static SelfSigned create(Sandbox sandbox) throws IOException {
        Path file = sandbox.newFolder().resolve("broker.p12");
        List<String> keytool = new ArrayList<>(List.of(Sandbox.jdkTool("keytool"), "-genkeypair", "-keyalg", "RSA"));
        keytool.addAll(List.of("-dname", "CN=127.0.0.1", "-keystore", file.toString(), "-storepass", PASSWORD));
        sandbox.start("keytool", keytool).finish(60);
        try {
            TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trusted.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trusted.getTrustManagers(), null);
            return new SelfSigned(file, context);
        } catch (GeneralSecurityException e) {
            throw new IOException("The key store that keytool made is unusable", e);
        }
    }

    Map<String, Object> brokerSettings() {
        return Map.of(
                "ssl.keystore.type", "PKCS12", "ssl.keystore.location", keyStore, "ssl.keystore.password", PASSWORD);
    }
}
