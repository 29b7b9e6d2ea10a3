package io.klamm.metadata.session;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import io.klamm.config.MetadataConfig;
import io.klamm.config.ZooKeeperSecurity;
import io.klamm.config.ZooKeeperSecurity.ClientProperty;
import io.klamm.core.lifecycle.BootException;
import io.klamm.metadata.ZooKeeperAddress;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.security.auth.login.Configuration;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.common.ClientX509Util;
import org.apache.zookeeper.common.X509Exception;
import org.apache.zookeeper.common.X509Util;
import org.apache.zookeeper.common.ZKConfig;

/** Makes the settings of one broker's ZooKeeper client: its transport, its TLS and its login. */
public final class ClientSettings {
    /** Room for a batch of reads in which every znode is as large as ZooKeeper allows. */
    private static final int MAX_REPLY_BYTES = (BulkReads.BATCH_SIZE + 1) << 20;

    private ClientSettings() {}

    /** Throws {@link BootException} for settings that cannot work. */
    static ZKClientConfig of(MetadataConfig config, ZooKeeperAddress address) {
        ZKClientConfig settings =
                config.zookeeperConnect().isPresent() ? external(config.zookeeperSecurity()) : embedded(address.tls());
        settings.setProperty(ZKConfig.JUTE_MAXBUFFER, Integer.toString(MAX_REPLY_BYTES));
        return settings;
    }

    /** Ends the sentence that says why ZooKeeper cannot be used. */
    static String hint(MetadataConfig config, ZooKeeperAddress address, ZKClientConfig settings) {
        boolean tls = usesTls(settings);
        if (config.zookeeperConnect().isPresent()) {
            return "; check zookeeper.connect"
                    + (tls ? ", the zookeeper.ssl keys" : "")
                    + (settings.isSaslClientEnabled() ? ", the JAAS file's " + loginSection(settings) + " section" : "")
                    + ".";
        }
        if (address.embedded()) {
            return ".";
        }
        return "; this broker is no voter, so start those in controller.quorum.voters first."
                + (tls ? " They must have the same klamm.zookeeper.secret." : "");
    }

    private static boolean usesTls(ZKClientConfig settings) {
        return settings.getBoolean(ZKClientConfig.SECURE_CLIENT);
    }

    private static ZKClientConfig embedded(Optional<SSLContext> tls) {
        ZKClientConfig settings = tls.isPresent() ? SuppliedTls.amongBrokers(tls.get()) : new ZKClientConfig();
        settings.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
        return settings;
    }

    /** Throws {@link BootException} for settings that cannot work. */
    public static ZKClientConfig external(ZooKeeperSecurity security) {
        ZKClientConfig plain = fill(new ZKClientConfig(), security);
        ZKClientConfig settings = usesTls(plain) ? withTls(plain, security) : plain;
        boolean logsIn = settings.isSaslClientEnabled() && hasLogin(settings);
        settings.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, Boolean.toString(logsIn));
        boolean showsCertificate = usesTls(settings)
                && !settings.getProperty("zookeeper.ssl.keyStore.location", "").isEmpty();
        if (security.setAcl() && !logsIn && !showsCertificate) {
            throw new BootException("zookeeper.set.acl is true, but this broker has no identity toward ZooKeeper:"
                    + " give the JAAS file a " + loginSection(settings) + " section,"
                    + " or set zookeeper.ssl.client.enable and zookeeper.ssl.keystore.location.");
        }
        return settings;
    }

    private static ZKClientConfig fill(ZKClientConfig settings, ZooKeeperSecurity security) {
        for (ClientProperty property : security.clientProperties()) {
            if (property.given() || settings.getProperty(property.name()) == null) {
                settings.setProperty(property.name(), property.value());
            }
        }
        // The client's FIPS mode, which is on by default, refuses DIGEST-MD5.
        settings.setProperty(X509Util.FIPS_MODE_PROPERTY, System.getProperty(X509Util.FIPS_MODE_PROPERTY, "false"));
        return settings;
    }

    /** Left to make its own context, the client would ignore the protocol, and always check the host name. */
    private static ZKClientConfig withTls(ZKClientConfig plain, ZooKeeperSecurity security) {
        String netty = ClientCnxnSocketNetty.class.getName();
        if (!netty.endsWith(plain.getProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, netty))) {
            throw new BootException("TLS toward ZooKeeper needs zookeeper.clientCnxnSocket=" + netty + ".");
        }
        SSLParameters supported = context(plain).getSupportedSSLParameters();
        requireAmong(supported.getProtocols(), plain, "enabledProtocols", "enabled.protocols");
        requireAmong(supported.getCipherSuites(), plain, "ciphersuites", "cipher.suites");
        ZKClientConfig settings = fill(new SuppliedTls(() -> context(plain)), security);
        settings.setProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, netty);
        return settings;
    }

    /** Reads the stores anew, so that the next connection uses a replaced certificate. */
    private static SSLContext context(ZKClientConfig settings) {
        try (X509Util tls = new ClientX509Util()) {
            return tls.createSSLContext(settings);
        } catch (X509Exception e) {
            throw new BootException(
                    "The zookeeper.ssl keys give no usable TLS set-up (" + e.getMessage() + "): "
                            + Throwables.getRootCause(e) + ".",
                    e);
        }
    }

    private static void requireAmong(String[] supported, ZKClientConfig settings, String property, String key) {
        String names = settings.getProperty("zookeeper.ssl." + property, "");
        for (String name : Splitter.on(',').omitEmptyStrings().split(names)) {
            if (!List.of(supported).contains(name)) {
                throw new BootException("zookeeper.ssl." + key + " has " + name + ", which this JVM does not know.");
            }
        }
    }

    private static boolean hasLogin(ZKClientConfig settings) {
        String section = loginSection(settings);
        try {
            if (Configuration.getConfiguration().getAppConfigurationEntry(section) != null) {
                return true;
            }
        } catch (SecurityException e) {
            // The parser's message may quote a password.
            throw new BootException("The JAAS file " + settings.getJaasConfKey()
                    + ", which may hold the login to ZooKeeper, is missing or cannot be parsed.");
        }
        if (settings.getProperty(ZKClientConfig.LOGIN_CONTEXT_NAME_KEY) != null) {
            throw new BootException("The system property " + ZKClientConfig.LOGIN_CONTEXT_NAME_KEY + " names " + section
                    + ", and the JAAS file has no such section.");
        }
        return false;
    }

    private static String loginSection(ZKClientConfig settings) {
        return settings.getProperty(
                ZKClientConfig.LOGIN_CONTEXT_NAME_KEY, ZKClientConfig.LOGIN_CONTEXT_NAME_KEY_DEFAULT);
    }
}
