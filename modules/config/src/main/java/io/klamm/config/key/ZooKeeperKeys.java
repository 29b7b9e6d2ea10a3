package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;
import org.apache.kafka.common.config.types.Password;

/** The ZooKeeper session, and the embedded server. */
public final class ZooKeeperKeys {
    public static final ConfigKey<String> ZOOKEEPER_CLIENT_CNXN_SOCKET = ConfigKey.named(
                    "zookeeper.clientCnxnSocket", Types.text())
            .describedAs(
                    "Transport of the client of an external ZooKeeper. TLS needs the Netty one, and takes it if this is unset.");

    public static final ConfigKey<String> ZOOKEEPER_CONNECT = ConfigKey.named("zookeeper.connect", Types.ensemble())
            .describedAs("The ensemble that holds cluster state, and the path under which.");

    public static final ConfigKey<Integer> ZOOKEEPER_SESSION_TIMEOUT_MS = ConfigKey.named(
                    "zookeeper.session.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(18_000)
            .describedAs("A broker that is silent this long counts as dead.");

    public static final ConfigKey<Integer> ZOOKEEPER_CONNECTION_TIMEOUT_MS = ConfigKey.named(
                    "zookeeper.connection.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .fallsBackTo(ZOOKEEPER_SESSION_TIMEOUT_MS)
            .describedAs("The start fails if ZooKeeper is not reached in this time.");

    public static final ConfigKey<Integer> ZOOKEEPER_MAX_IN_FLIGHT_REQUESTS = ConfigKey.named(
                    "zookeeper.max.in.flight.requests", Types.int32(Unit.NONE))
            .defaultsTo(10)
            .atLeast(1)
            .describedAs("ZooKeeper calls that may be unanswered at once.");

    public static final ConfigKey<Boolean> ZOOKEEPER_SET_ACL = ConfigKey.named("zookeeper.set.acl", Types.flag())
            .defaultsTo(false)
            .describedAs("New znodes can be changed only by the brokers' identity, and secret ones read only by it.");

    public static final ConfigKey<List<String>> ZOOKEEPER_SSL_CIPHER_SUITES =
            ConfigKey.named("zookeeper.ssl.cipher.suites", Types.list()).describedAs("Suites offered to ZooKeeper.");

    public static final ConfigKey<Boolean> ZOOKEEPER_SSL_CLIENT_ENABLE = ConfigKey.named(
                    "zookeeper.ssl.client.enable", Types.flag())
            .defaultsTo(false)
            .describedAs("ZooKeeper is dialled over TLS.");

    public static final ConfigKey<Boolean> ZOOKEEPER_SSL_CRL_ENABLE = ConfigKey.named(
                    "zookeeper.ssl.crl.enable", Types.flag())
            .defaultsTo(false)
            .describedAs("ZooKeeper's certificate is checked against revocation lists.");

    public static final ConfigKey<List<String>> ZOOKEEPER_SSL_ENABLED_PROTOCOLS = ConfigKey.named(
                    "zookeeper.ssl.enabled.protocols", Types.list())
            .derivedFrom(
                    List.of("zookeeper.ssl.protocol"),
                    values -> List.of(values.get(ZooKeeperKeys.ZOOKEEPER_SSL_PROTOCOL)))
            .describedAs("TLS versions offered to ZooKeeper.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_ENDPOINT_IDENTIFICATION_ALGORITHM = ConfigKey.named(
                    "zookeeper.ssl.endpoint.identification.algorithm", Types.text())
            .defaultsTo("HTTPS")
            .describedAs("Whether the host name in ZooKeeper's certificate is checked; empty turns that off.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_KEYSTORE_LOCATION = ConfigKey.named(
                    "zookeeper.ssl.keystore.location", Types.text())
            .describedAs("File with the certificate shown to ZooKeeper.");

    public static final ConfigKey<Password> ZOOKEEPER_SSL_KEYSTORE_PASSWORD = ConfigKey.named(
                    "zookeeper.ssl.keystore.password", Types.secret())
            .describedAs("Opens that key store and its key.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_KEYSTORE_TYPE =
            ConfigKey.named("zookeeper.ssl.keystore.type", Types.text()).describedAs("How that key store is parsed.");

    public static final ConfigKey<Boolean> ZOOKEEPER_SSL_OCSP_ENABLE = ConfigKey.named(
                    "zookeeper.ssl.ocsp.enable", Types.flag())
            .defaultsTo(false)
            .describedAs("ZooKeeper's certificate is checked by OCSP.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_PROTOCOL = ConfigKey.named(
                    "zookeeper.ssl.protocol", Types.text())
            .defaultsTo("TLSv1.2")
            .describedAs("Name under which the SSLContext for ZooKeeper is requested.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_TRUSTSTORE_LOCATION = ConfigKey.named(
                    "zookeeper.ssl.truststore.location", Types.text())
            .describedAs("File with the authorities that ZooKeeper's certificate must lead to.");

    public static final ConfigKey<Password> ZOOKEEPER_SSL_TRUSTSTORE_PASSWORD =
            ConfigKey.named("zookeeper.ssl.truststore.password", Types.secret()).describedAs("Opens that trust store.");

    public static final ConfigKey<String> ZOOKEEPER_SSL_TRUSTSTORE_TYPE = ConfigKey.named(
                    "zookeeper.ssl.truststore.type", Types.text())
            .describedAs("How that trust store is parsed.");

    public static final ConfigKey<Integer> ZOOKEEPER_SYNC_TIME_MS = ConfigKey.named(
                    "zookeeper.sync.time.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(2000)
            .withoutEffect("how far a ZooKeeper follower may lag is the ensemble's own syncLimit")
            .describedAs("Nothing that can be seen; lag inside an ensemble is ZooKeeper's own syncLimit.");

    public static final ConfigKey<Integer> KLAMM_ZOOKEEPER_PORT = ConfigKey.named(
                    "klamm.zookeeper.port", Types.int32(Unit.NONE))
            .defaultsTo(0)
            .between(0, 65_535)
            .describedAs(
                    "The loopback port of an embedded ZooKeeper of one node; 0 takes a free one. If it is set, a single voter listens here instead of on its own address.");

    public static final ConfigKey<Integer> KLAMM_ZOOKEEPER_PEER_PORT_STEP = ConfigKey.named(
                    "klamm.zookeeper.peer.port.step", Types.int32(Unit.NONE))
            .defaultsTo(100)
            .between(1, 32_767)
            .describedAs(
                    "Several voters replicate on each voter's port plus this, and elect on its port plus twice this. It must be the same on all of them.");

    public static final ConfigKey<String> KLAMM_ZOOKEEPER_DATA_DIR = ConfigKey.named(
                    "klamm.zookeeper.data.dir", Types.text())
            .shaped(Formats.FOLDER)
            .describedAs(
                    "Where the embedded ZooKeeper keeps its data. Unset, it is `.zookeeper` in the first log dir, so that one volume holds everything.");

    public static final ConfigKey<Password> KLAMM_ZOOKEEPER_SECRET = ConfigKey.named(
                    "klamm.zookeeper.secret", Types.secret())
            .describedAs(
                    "The embedded ZooKeeper admits only brokers that have this text, of at least 16 characters. A broker with security configured needs it if controller.quorum.voters is set.");

    private ZooKeeperKeys() {}
}
