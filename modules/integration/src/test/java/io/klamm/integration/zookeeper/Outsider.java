package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** A TLS client without the cluster's secret. It takes any server, so that a refusal is the server's. */
final class Outsider implements X509TrustManager {
    private final KeyManager[] keys;
    private volatile boolean sawServer;

    /** Without any {@code keys} it shows no certificate. */
    Outsider(KeyManager... keys) {
        this.keys = keys;
    }

    static Outsider showing(Path keyStore, String password) throws IOException, GeneralSecurityException {
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(KeyStore.getInstance(keyStore.toFile(), password.toCharArray()), password.toCharArray());
        return new Outsider(factory.getKeyManagers());
    }

    SSLContext context() throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(keys, new TrustManager[] {this}, null);
        return context;
    }

    void assertRefusedAt(int port) throws IOException, GeneralSecurityException {
        try (Socket socket = context().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) Await.DEADLINE.toMillis());
            // In TLS 1.3 the server's verdict follows the client's last step of the handshake.
            assertThatThrownBy(() -> socket.getInputStream().read())
                    .isInstanceOfAny(SSLException.class, SocketException.class);
        }
        assertThat(sawServer).as("port %d speaks TLS", port).isTrue();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {
        sawServer = true;
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {
        throw new UnsupportedOperationException("An outsider is no server");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
