package io.klamm.config;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Values;
import io.klamm.config.key.ZooKeeperKeys;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;

/**
 * How the broker and its ZooKeeper come to trust each other.
 *
 * @param secret what the brokers of an embedded ZooKeeper share
 * @param clientProperties for the client of an external ZooKeeper
 */
public record ZooKeeperSecurity(Optional<Password> secret, boolean setAcl, List<ClientProperty> clientProperties) {
    /**
     * A key's value under the name that ZooKeeper's client has for it.
     *
     * @param given false for a default, which yields to the system property of that name
     */
    public record ClientProperty(String name, String value, boolean given) {
        /** Leaves out the value, which may be a password. */
        @Override
        public String toString() {
            return name;
        }
    }

    static ZooKeeperSecurity from(Values values) {
        return new ZooKeeperSecurity(
                values.find(ZooKeeperKeys.KLAMM_ZOOKEEPER_SECRET),
                values.get(ZooKeeperKeys.ZOOKEEPER_SET_ACL),
                new Translation(values).all());
    }

    private record Translation(Values values) {
        List<ClientProperty> all() {
            return Stream.of(
                            of(ZooKeeperKeys.ZOOKEEPER_CLIENT_CNXN_SOCKET, "clientCnxnSocket"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_CLIENT_ENABLE, "client.secure"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_KEYSTORE_LOCATION, "ssl.keyStore.location"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_KEYSTORE_PASSWORD, "ssl.keyStore.password", Password::value),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_KEYSTORE_TYPE, "ssl.keyStore.type"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_TRUSTSTORE_LOCATION, "ssl.trustStore.location"),
                            of(
                                    ZooKeeperKeys.ZOOKEEPER_SSL_TRUSTSTORE_PASSWORD,
                                    "ssl.trustStore.password",
                                    Password::value),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_TRUSTSTORE_TYPE, "ssl.trustStore.type"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_PROTOCOL, "ssl.protocol"),
                            list(ZooKeeperKeys.ZOOKEEPER_SSL_ENABLED_PROTOCOLS, "ssl.enabledProtocols"),
                            list(ZooKeeperKeys.ZOOKEEPER_SSL_CIPHER_SUITES, "ssl.ciphersuites"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_CRL_ENABLE, "ssl.crl"),
                            of(ZooKeeperKeys.ZOOKEEPER_SSL_OCSP_ENABLE, "ssl.ocsp"),
                            of(
                                    ZooKeeperKeys.ZOOKEEPER_SSL_ENDPOINT_IDENTIFICATION_ALGORITHM,
                                    "ssl.hostnameVerification",
                                    algorithm -> Boolean.toString(!algorithm.isEmpty())))
                    .flatMap(Optional::stream)
                    .toList();
        }

        private <T> Optional<ClientProperty> of(ConfigKey<T> key, String name) {
            return of(key, name, String::valueOf);
        }

        private Optional<ClientProperty> list(ConfigKey<List<String>> key, String name) {
            return of(key, name, items -> String.join(",", items));
        }

        private <T> Optional<ClientProperty> of(ConfigKey<T> key, String name, Function<T, String> text) {
            return values.find(key)
                    .map(text)
                    .filter(value -> !value.isEmpty())
                    .map(value -> new ClientProperty("zookeeper." + name, value, values.isSet(key)));
        }
    }
}
