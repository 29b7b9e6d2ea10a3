package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;
import org.apache.kafka.common.config.types.Password;

/** Authorization, delegation tokens and stored secrets. */
public final class SecurityKeys {
    public static final ConfigKey<Boolean> ALLOW_EVERYONE_IF_NO_ACL_FOUND = ConfigKey.named(
                    "allow.everyone.if.no.acl.found", Types.flag())
            .defaultsTo(false)
            .describedAs("A resource with no ACL at all is open to everyone instead of closed.");

    public static final ConfigKey<String> AUTHORIZER_CLASS_NAME = ConfigKey.named("authorizer.class.name", Types.text())
            .defaultsTo("")
            .describedAs("Turns access checks on and picks who decides them; empty lets everyone do everything.");

    public static final ConfigKey<Integer> CONNECTION_FAILED_AUTHENTICATION_DELAY_MS = ConfigKey.named(
                    "connection.failed.authentication.delay.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(100)
            .atLeast(0)
            .perListener()
            .describedAs("How long a failed login waits for its answer and the close.");

    public static final ConfigKey<Long> CONNECTIONS_MAX_REAUTH_MS = ConfigKey.named(
                    "connections.max.reauth.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(0L)
            .perListener()
            .describedAs(
                    "A SASL connection that has not logged in again by this age is closed at its next request; 0 is never.");

    public static final ConfigKey<Long> DELEGATION_TOKEN_EXPIRY_CHECK_INTERVAL_MS = ConfigKey.named(
                    "delegation.token.expiry.check.interval.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(3_600_000L)
            .atLeast(1)
            .describedAs("How often dead tokens are swept away.");

    public static final ConfigKey<Long> DELEGATION_TOKEN_EXPIRY_TIME_MS = ConfigKey.named(
                    "delegation.token.expiry.time.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(86_400_000L)
            .atLeast(1)
            .describedAs("A token stops working this long after its issue or last renewal.");

    public static final ConfigKey<Password> DELEGATION_TOKEN_MASTER_KEY = ConfigKey.named(
                    "delegation.token.master.key", Types.secret())
            .succeededBy("delegation.token.secret.key")
            .describedAs("Older name of delegation.token.secret.key; without either, token requests are refused.");

    public static final ConfigKey<Long> DELEGATION_TOKEN_MAX_LIFETIME_MS = ConfigKey.named(
                    "delegation.token.max.lifetime.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(604_800_000L)
            .atLeast(1)
            .describedAs("Age past which no renewal keeps a token alive.");

    public static final ConfigKey<Password> DELEGATION_TOKEN_SECRET_KEY = ConfigKey.named(
                    "delegation.token.secret.key", Types.secret())
            .fallsBackTo(DELEGATION_TOKEN_MASTER_KEY)
            .describedAs("Signs delegation tokens; without it, token requests are refused.");

    public static final ConfigKey<String> PASSWORD_ENCODER_CIPHER_ALGORITHM = ConfigKey.named(
                    "password.encoder.cipher.algorithm", Types.text())
            .defaultsTo("AES/CBC/PKCS5Padding")
            .describedAs("Cipher that protects dynamically set secrets in ZooKeeper.");

    public static final ConfigKey<Integer> PASSWORD_ENCODER_ITERATIONS = ConfigKey.named(
                    "password.encoder.iterations", Types.int32(Unit.NONE))
            .defaultsTo(4096)
            .atLeast(1024)
            .describedAs("Rounds used to derive that cipher's key.");

    public static final ConfigKey<Integer> PASSWORD_ENCODER_KEY_LENGTH = ConfigKey.named(
                    "password.encoder.key.length", Types.int32(Unit.NONE))
            .defaultsTo(128)
            .atLeast(8)
            .describedAs("Bits in that cipher's key.");

    public static final ConfigKey<String> PASSWORD_ENCODER_KEYFACTORY_ALGORITHM = ConfigKey.named(
                    "password.encoder.keyfactory.algorithm", Types.text())
            .describedAs("Function that derives that cipher's key.");

    public static final ConfigKey<Password> PASSWORD_ENCODER_OLD_SECRET = ConfigKey.named(
                    "password.encoder.old.secret", Types.secret())
            .describedAs("Former passphrase; at start, stored secrets are opened with it and sealed with the new one.");

    public static final ConfigKey<Password> PASSWORD_ENCODER_SECRET = ConfigKey.named(
                    "password.encoder.secret", Types.secret())
            .describedAs("Passphrase for secrets kept in ZooKeeper; without it they cannot be set dynamically.");

    public static final ConfigKey<String> PRINCIPAL_BUILDER_CLASS = ConfigKey.named(
                    "principal.builder.class", Types.className())
            .defaultsTo("org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Plug-in that turns an authenticated connection into the name that ACLs and quotas see.");

    public static final ConfigKey<List<String>> SECURITY_PROVIDERS = ConfigKey.named(
                    "security.providers", Types.textList())
            .describedAs("Plug-ins that add JCA providers at start.");

    public static final ConfigKey<List<String>> SUPER_USERS =
            ConfigKey.named("super.users", Types.principals()).describedAs("Principals that pass every access check.");

    private SecurityKeys() {}
}
