package io.klamm.cli.speed;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import java.lang.management.ManagementFactory;
import java.util.function.Supplier;

/** Has a second core do what is slow the first time, before the main thread comes to need it. */
public final class HeadStart {
    private HeadStart() {}

    /** Every Kafka client registers with the JVM's MBean server. */
    public static void forTool() {
        begin(ManagementFactory::getPlatformMBeanServer);
    }

    /**
     * Call it once logging is set up. Two threads can deadlock in the initializers of classes that need each other, so the
     * main thread may do no more than {@code readConfig} until the other has finished.
     */
    public static BrokerConfig forBroker(Supplier<BrokerConfig> readConfig) {
        Thread thread = begin(WiredBroker::loadLibraries);
        BrokerConfig config = readConfig.get();
        Uninterruptibles.joinUninterruptibly(thread);
        return config;
    }

    private static Thread begin(Runnable work) {
        Thread thread = new Thread(work, "klamm-head-start");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
