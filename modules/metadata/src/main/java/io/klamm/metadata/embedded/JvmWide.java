package io.klamm.metadata.embedded;

import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import org.apache.zookeeper.common.X509Util;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.persistence.FileTxnLog;
import org.apache.zookeeper.util.ServiceUtils;

/** What ZooKeeper's server keeps for the whole JVM, which may belong to a program that embeds the broker. */
final class JvmWide {
    private static final int LOG_GROWTH_BYTES = 1 << 20;

    /** Code of ZooKeeper's that reads system properties. */
    interface Reader<T, E extends Exception> {
        T read() throws E;
    }

    private JvmWide() {}

    /** Left alone, ZooKeeper exits the JVM on errors, grows each log by 64 MB, and takes over uncaught exceptions. */
    static synchronized void prepare() {
        loadTlsSupport();
        ServiceUtils.setSystemExitProcedure(JvmWide::insteadOfExit);
        FileTxnLog.setPreallocSize(LOG_GROWTH_BYTES);
        Thread.UncaughtExceptionHandler hostHandler = Thread.getDefaultUncaughtExceptionHandler();
        initialize(NIOServerCnxnFactory.class, Map.of());
        Thread.setDefaultUncaughtExceptionHandler(hostHandler);
    }

    /** Loading this class of ZooKeeper's would forbid TLS renegotiation in the whole JVM, unless the JVM has a say. */
    static synchronized void loadTlsSupport() {
        String property = "jdk.tls.rejectClientInitiatedRenegotiation";
        initialize(X509Util.class, Map.of(property, System.getProperty(property, "false")));
    }

    private static void insteadOfExit(int code) {
        if (Thread.currentThread() instanceof Peer peer) {
            throw peer.giveUp(code);
        }
        ServiceUtils.LOG_ONLY.accept(code);
    }

    /** Lets a class read {@code properties} into its static fields, unless it has done so before. */
    static void initialize(Class<?> type, Map<String, String> properties) {
        try {
            with(properties, () -> MethodHandles.lookup().ensureInitialized(type));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(type + " cannot be initialized", e);
        }
    }

    /** Runs {@code reader} with these system properties, and then puts the JVM's own back. */
    static synchronized <T, E extends Exception> T with(Map<String, String> properties, Reader<T, E> reader) throws E {
        Map<String, String> own = new HashMap<>();
        properties.forEach((name, value) -> {
            String earlier = System.setProperty(name, value);
            if (earlier != null) {
                own.put(name, earlier);
            }
        });
        try {
            return reader.read();
        } finally {
            properties.keySet().forEach(System::clearProperty);
            own.forEach(System::setProperty);
        }
    }
}
