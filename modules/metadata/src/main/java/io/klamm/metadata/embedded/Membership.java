package io.klamm.metadata.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Optional;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.apache.kafka.common.config.types.Password;

/**
 * Lets brokers that share a secret know each other in TLS. Each makes a key pair at its boot, and a certificate whose
 * name is an HMAC of the public key under the secret. Only a holder of the secret can name a key so, and TLS proves that
 * the peer has the private half. The salt, the rounds and the name's form are part of the protocol between releases.
 */
final class Membership extends X509ExtendedTrustManager {
    private static final String SALT = "klamm.zookeeper.secret";
    private static final int ROUNDS = 50_000;
    private static final int KEY_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final HashFunction hmac;

    private Membership(byte[] key) {
        hmac = Hashing.hmacSha256(key);
    }

    /** For both ends of a connection. Without a secret, it trusts nobody but itself. */
    static SSLContext context(Optional<Password> secret) {
        try {
            return new Membership(secret.isPresent() ? stretch(secret.get()) : randomKey()).newContext();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This JVM cannot make the embedded ZooKeeper's certificate", e);
        }
    }

    private static byte[] stretch(Password secret) throws GeneralSecurityException {
        PBEKeySpec spec =
                new PBEKeySpec(secret.value().toCharArray(), SALT.getBytes(UTF_8), ROUNDS, KEY_BYTES * Byte.SIZE);
        return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(spec)
                .getEncoded();
    }

    private static byte[] randomKey() {
        byte[] key = new byte[KEY_BYTES];
        RANDOM.nextBytes(key);
        return key;
    }

    private SSLContext newContext() throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();

        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, noPassword);
        Certificate[] chain = {SelfSigned.of(keys, nameOf(keys.getPublic()))};
        store.setKeyEntry("broker", keys.getPrivate(), noPassword, chain);
        KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
        own.init(store, noPassword);

        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(own.getKeyManagers(), new TrustManager[] {this}, RANDOM);
        return context;
    }

    private String nameOf(PublicKey key) {
        return hmac.hashBytes(key.getEncoded()).toString();
    }

    private void check(X509Certificate[] chain) throws CertificateException {
        if (chain.length != 1
                || !MessageDigest.isEqual(
                        ("CN=" + nameOf(chain[0].getPublicKey())).getBytes(UTF_8),
                        chain[0].getSubjectX500Principal().getName().getBytes(UTF_8))) {
            throw new CertificateException("The peer does not have this broker's klamm.zookeeper.secret");
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        check(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        check(chain);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
