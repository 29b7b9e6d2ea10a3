package io.klamm.security.door;

import static java.util.Objects.requireNonNull;

import io.netty.handler.ssl.OpenSslPrivateKeyMethod;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Signs BoringSSL's TLS 1.3 handshakes with a key of the JVM's, on a handshake thread. Any thread may call it. */
final class Signer implements OpenSslPrivateKeyMethod {
    private static final int MIN_RSA_BITS = 2048;
    private static final Set<Integer> CURVE_BITS = Set.of(256, 384);

    private final PrivateKey key;
    private final List<X509Certificate> chain;

    private Signer(PrivateKey key, List<X509Certificate> chain) {
        this.key = key;
        this.chain = chain;
    }

    /** Null unless the store has just one key, of RSA or of a common curve. Among several, the JVM chooses by client. */
    static @Nullable Signer of(@Nullable KeyStore store, Map<String, Object> values) throws GeneralSecurityException {
        List<String> aliases = new ArrayList<>();
        for (String alias : store == null ? List.<String>of() : Collections.list(store.aliases())) {
            if (requireNonNull(store).isKeyEntry(alias)) {
                aliases.add(alias);
            }
        }
        if (store == null
                || aliases.size() != 1
                || !(store.getKey(aliases.get(0), password(values)) instanceof PrivateKey key)
                || !isCommon(key)) {
            return null;
        }
        return new Signer(
                key,
                Stream.of(store.getCertificateChain(aliases.get(0)))
                        .map(X509Certificate.class::cast)
                        .toList());
    }

    private static char @Nullable [] password(Map<String, Object> values) {
        Object own = values.get(SslConfigs.SSL_KEY_PASSWORD_CONFIG);
        Object given = own != null ? own : values.get(SslConfigs.SSL_KEYSTORE_PASSWORD_CONFIG);
        return given instanceof Password password ? password.value().toCharArray() : null;
    }

    private static boolean isCommon(PrivateKey key) {
        if (key instanceof ECPrivateKey curved) {
            return CURVE_BITS.contains(curved.getParams().getOrder().bitLength());
        }
        return key.getAlgorithm().equals("RSA")
                && key instanceof RSAPrivateKey rsa
                && rsa.getModulus().bitLength() >= MIN_RSA_BITS;
    }

    X509Certificate[] chain() {
        return chain.toArray(X509Certificate[]::new);
    }

    /** The schemes are those of RFC 8446, section 4.2.3. */
    @Override
    public byte[] sign(SSLEngine engine, int scheme, byte[] content) throws GeneralSecurityException {
        Signature signature = switch (scheme) {
            case 0x0403 -> Signature.getInstance("SHA256withECDSA");
            case 0x0503 -> Signature.getInstance("SHA384withECDSA");
            case 0x0804 -> pss(MGF1ParameterSpec.SHA256);
            case 0x0805 -> pss(MGF1ParameterSpec.SHA384);
            case 0x0806 -> pss(MGF1ParameterSpec.SHA512);
            default -> throw new SignatureException("TLS 1.3 has no scheme " + scheme + " for this key");
        };
        signature.initSign(key);
        signature.update(content);
        return signature.sign();
    }

    private static Signature pss(MGF1ParameterSpec mask) throws GeneralSecurityException {
        String digest = mask.getDigestAlgorithm();
        int saltBytes = MessageDigest.getInstance(digest).getDigestLength();
        Signature signature = Signature.getInstance("RSASSA-PSS");
        signature.setParameter(
                new PSSParameterSpec(digest, "MGF1", mask, saltBytes, PSSParameterSpec.TRAILER_FIELD_BC));
        return signature;
    }

    @Override
    public byte[] decrypt(SSLEngine engine, byte[] content) throws GeneralSecurityException {
        throw new GeneralSecurityException("TLS 1.3 decrypts nothing with a certificate's key");
    }
}
