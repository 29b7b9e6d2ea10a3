package io.klamm.metadata.session;

import java.util.Objects;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/**
 * ZooKeeper's settings, with a TLS context of their own. ZooKeeper takes a context only as the name of a class that
 * supplies it, which would make it the same for the whole JVM. But it reads that name and asks the class in one step,
 * so the reading thread can carry the context across.
 */
public final class SuppliedTls extends ZKClientConfig {
    private static final String SUPPLIER_CLASS = ".context.supplier.class";
    private static final ThreadLocal<Supplier<SSLContext>> ASKED = new ThreadLocal<>();

    private final Supplier<SSLContext> contexts;

    /** {@code contexts} is asked for each connection. */
    SuppliedTls(Supplier<SSLContext> contexts) {
        this.contexts = contexts;
    }

    /** For a client or a peer of a guarded embedded ZooKeeper. It overrules what system properties say of TLS. */
    public static SuppliedTls amongBrokers(SSLContext context) {
        SuppliedTls settings = new SuppliedTls(() -> context);
        settings.setProperty(SECURE_CLIENT, "true");
        settings.setProperty(ZOOKEEPER_CLIENT_CNXN_SOCKET, ClientCnxnSocketNetty.class.getName());
        settings.setProperty(ENABLE_CLIENT_SASL_KEY, "false");
        for (String prefix : new String[] {"zookeeper.ssl.", "zookeeper.ssl.quorum."}) {
            settings.setProperty(prefix + "enabledProtocols", "TLSv1.3");
            settings.setProperty(prefix + "ciphersuites", "TLS_AES_128_GCM_SHA256");
            settings.setProperty(prefix + "sslProvider", "JDK");
            settings.setProperty(prefix + "clientAuth", "need");
            settings.setProperty(prefix + "hostnameVerification", "false");
        }
        return settings;
    }

    @Override
    public @Nullable String getProperty(String key) {
        if (!key.endsWith(SUPPLIER_CLASS)) {
            return super.getProperty(key);
        }
        ASKED.set(contexts);
        return Handover.class.getName();
    }

    /** The class that ZooKeeper instantiates. */
    public static final class Handover implements Supplier<SSLContext> {
        public Handover() {}

        @Override
        public SSLContext get() {
            Supplier<SSLContext> asked = Objects.requireNonNull(ASKED.get(), "No settings were read on this thread");
            ASKED.remove();
            return asked.get();
        }
    }
}
