package io.klamm.config.key;

import io.klamm.config.value.Types;
import java.util.List;
import org.apache.kafka.common.config.types.Password;

/** TLS on listeners and between brokers. */
public final class TlsKeys {
    public static final ConfigKey<Boolean> KLAMM_SSL_NATIVE_ENABLE = ConfigKey.named(
                    "klamm.ssl.native.enable", Types.flag())
            .defaultsTo(true)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs(
                    "Whether BoringSSL may serve TLS 1.3 clients, on a listener that asks for no certificate and names no suite or provider.");

    public static final ConfigKey<List<String>> SSL_CIPHER_SUITES = ConfigKey.named("ssl.cipher.suites", Types.list())
            .defaultsTo(List.of())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Suites that a TLS handshake may settle on; empty leaves it to the JVM.");

    public static final ConfigKey<String> SSL_CLIENT_AUTH = ConfigKey.named(
                    "ssl.client.auth", Types.oneOf("required", "requested", "none"))
            .defaultsTo("none")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Whether a TLS client must, may or need not show a certificate.");

    public static final ConfigKey<List<String>> SSL_ENABLED_PROTOCOLS = ConfigKey.named(
                    "ssl.enabled.protocols", Types.list())
            .defaultsTo(List.of("TLSv1.2", "TLSv1.3"))
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("TLS versions that a handshake may settle on.");

    public static final ConfigKey<String> SSL_ENDPOINT_IDENTIFICATION_ALGORITHM = ConfigKey.named(
                    "ssl.endpoint.identification.algorithm", Types.text())
            .defaultsTo("https")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs(
                    "Whether a broker checks the host name in another broker's certificate; empty turns that off.");

    public static final ConfigKey<String> SSL_ENGINE_FACTORY_CLASS = ConfigKey.named(
                    "ssl.engine.factory.class", Types.className())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Plug-in that builds TLS engines in place of the stores.");

    public static final ConfigKey<Password> SSL_KEY_PASSWORD = ConfigKey.named("ssl.key.password", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Opens the private key inside the key store.");

    public static final ConfigKey<String> SSL_KEYMANAGER_ALGORITHM = ConfigKey.named(
                    "ssl.keymanager.algorithm", Types.text())
            .defaultsTo("SunX509")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Which KeyManagerFactory presents the certificate.");

    public static final ConfigKey<Password> SSL_KEYSTORE_CERTIFICATE_CHAIN = ConfigKey.named(
                    "ssl.keystore.certificate.chain", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("The broker's certificates as PEM text, in place of a file.");

    public static final ConfigKey<Password> SSL_KEYSTORE_KEY = ConfigKey.named("ssl.keystore.key", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("The broker's private key as PEM text, in place of a file.");

    public static final ConfigKey<String> SSL_KEYSTORE_LOCATION = ConfigKey.named("ssl.keystore.location", Types.text())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("File with the broker's certificate and key; setting it again dynamically reloads it.");

    public static final ConfigKey<Password> SSL_KEYSTORE_PASSWORD = ConfigKey.named(
                    "ssl.keystore.password", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Opens the key store file.");

    public static final ConfigKey<String> SSL_KEYSTORE_TYPE = ConfigKey.named("ssl.keystore.type", Types.text())
            .defaultsTo("JKS")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("How the key store is parsed: JKS, PKCS12 or PEM.");

    public static final ConfigKey<String> SSL_PRINCIPAL_MAPPING_RULES = ConfigKey.named(
                    "ssl.principal.mapping.rules", Types.text())
            .defaultsTo("DEFAULT")
            .perListener()
            .describedAs("Rewrites a certificate's subject into a user name; the first rule that fits wins.");

    public static final ConfigKey<String> SSL_PROTOCOL = ConfigKey.named("ssl.protocol", Types.text())
            .defaultsTo("TLSv1.3")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Name under which the SSLContext is requested.");

    public static final ConfigKey<String> SSL_PROVIDER = ConfigKey.named("ssl.provider", Types.text())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("JCA provider that does TLS.");

    public static final ConfigKey<String> SSL_SECURE_RANDOM_IMPLEMENTATION = ConfigKey.named(
                    "ssl.secure.random.implementation", Types.text())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Source of randomness for TLS.");

    public static final ConfigKey<String> SSL_TRUSTMANAGER_ALGORITHM = ConfigKey.named(
                    "ssl.trustmanager.algorithm", Types.text())
            .defaultsTo("PKIX")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Which TrustManagerFactory judges peers' certificates.");

    public static final ConfigKey<Password> SSL_TRUSTSTORE_CERTIFICATES = ConfigKey.named(
                    "ssl.truststore.certificates", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Trusted authorities as PEM text, in place of a file.");

    public static final ConfigKey<String> SSL_TRUSTSTORE_LOCATION = ConfigKey.named(
                    "ssl.truststore.location", Types.text())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("File with the authorities that peers' certificates must lead to.");

    public static final ConfigKey<Password> SSL_TRUSTSTORE_PASSWORD = ConfigKey.named(
                    "ssl.truststore.password", Types.secret())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Opens and verifies the trust store file.");

    public static final ConfigKey<String> SSL_TRUSTSTORE_TYPE = ConfigKey.named("ssl.truststore.type", Types.text())
            .defaultsTo("JKS")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("How the trust store is parsed: JKS, PKCS12 or PEM.");

    private TlsKeys() {}
}
