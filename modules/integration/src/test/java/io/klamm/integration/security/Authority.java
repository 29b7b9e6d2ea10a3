package io.klamm.integration.security;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority for one test. What it issues is good for a server on loopback, and for a client. */
public final class Authority {
    public static final String STORE_PASSWORD = "store-secret";
    private static final AtomicLong SERIALS = new AtomicLong();
    private static final Duration YEAR = Duration.ofDays(365);
    private static final List<String> LOOPBACK = List.of("127.0.0.1", "localhost");

    /** A key with its certificate. */
    public record Identity(PrivateKey key, X509Certificate certificate) {
        /** The settings that present it, for a broker or a client. */
        public Map<String, String> inline() {
            return Map.of(
                    "ssl.keystore.type", "PEM",
                    "ssl.keystore.key", pem("PRIVATE KEY", key.getEncoded()),
                    "ssl.keystore.certificate.chain", pem(certificate));
        }

        /** Writes a key store of that type, and gives the settings that use it. */
        public Map<String, String> storedIn(Path file, String type) throws IOException, GeneralSecurityException {
            return storedIn(file, type, STORE_PASSWORD);
        }

        Map<String, String> storedIn(Path file, String type, String keyPassword)
                throws IOException, GeneralSecurityException {
            KeyStore store = KeyStore.getInstance(type);
            store.load(null, null);
            store.setKeyEntry("own", key, keyPassword.toCharArray(), new Certificate[] {certificate});
            try (OutputStream out = Files.newOutputStream(file)) {
                store.store(out, STORE_PASSWORD.toCharArray());
            }
            return Map.of(
                    "ssl.keystore.type",
                    type,
                    "ssl.keystore.location",
                    file.toString(),
                    "ssl.keystore.password",
                    STORE_PASSWORD);
        }
    }

    private final X500Name name = new X500Name("CN=authority " + SERIALS.incrementAndGet());
    private final KeyPair keys = newKeys();
    private final X509Certificate root = sign(name, keys, YEAR, true, LOOPBACK);

    public Identity issue(String subject) {
        return issue(subject, YEAR);
    }

    /** With a negative {@code lifeLeft} it has expired. */
    public Identity issue(String subject, Duration lifeLeft) {
        KeyPair own = newKeys();
        return new Identity(own.getPrivate(), sign(new X500Name(subject), own, lifeLeft, false, LOOPBACK));
    }

    /** With a key of that algorithm and size. */
    Identity issue(String subject, String algorithm, int bits) {
        KeyPair own = newKeys(algorithm, bits);
        return new Identity(own.getPrivate(), sign(new X500Name(subject), own, YEAR, false, LOOPBACK));
    }

    /** Good only for that host name or address. */
    public Identity issueFor(String subject, String host) {
        KeyPair own = newKeys();
        return new Identity(own.getPrivate(), sign(new X500Name(subject), own, YEAR, false, List.of(host)));
    }

    /** Writes a trust store of that type, and gives the settings that use it. */
    public Map<String, String> trustedIn(Path file, String type) throws IOException, GeneralSecurityException {
        try (OutputStream out = Files.newOutputStream(file)) {
            roots(type).store(out, STORE_PASSWORD.toCharArray());
        }
        return Map.of(
                "ssl.truststore.type",
                type,
                "ssl.truststore.location",
                file.toString(),
                "ssl.truststore.password",
                STORE_PASSWORD);
    }

    /** The session of a client that trusts it, and has no certificate. */
    SSLSession handshake(int port) throws IOException, GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(roots("JKS"));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        try (SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", port)) {
            socket.startHandshake();
            return socket.getSession();
        }
    }

    private KeyStore roots(String type) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(type);
        store.load(null, null);
        store.setCertificateEntry("root", root);
        return store;
    }

    public String rootPem() {
        return pem(root);
    }

    /** The settings that trust it, for a broker or a client. */
    public Map<String, String> trusted() {
        return Map.of("ssl.truststore.type", "PEM", "ssl.truststore.certificates", rootPem());
    }

    @SuppressWarnings("JavaUtilDate") // The builder takes nothing else.
    private X509Certificate sign(
            X500Name subject, KeyPair own, Duration lifeLeft, boolean signsOthers, List<String> hosts) {
        Instant now = Instant.now();
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v3CertificateBuilder(
                                    name,
                                    BigInteger.valueOf(SERIALS.incrementAndGet()),
                                    Date.from(now.minus(YEAR)),
                                    Date.from(now.plus(lifeLeft)),
                                    subject,
                                    own.getPublic())
                            .addExtension(Extension.basicConstraints, true, new BasicConstraints(signsOthers))
                            .addExtension(
                                    Extension.subjectAlternativeName,
                                    false,
                                    new GeneralNames(hosts.stream()
                                            .map(host -> new GeneralName(
                                                    InetAddresses.isInetAddress(host)
                                                            ? GeneralName.iPAddress
                                                            : GeneralName.dNSName,
                                                    host))
                                            .toArray(GeneralName[]::new)))
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair newKeys() {
        return newKeys("EC", 256);
    }

    private static KeyPair newKeys(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String pem(X509Certificate certificate) {
        try {
            return pem("CERTIFICATE", certificate.getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes) + "\n-----END " + kind + "-----\n";
    }
}
