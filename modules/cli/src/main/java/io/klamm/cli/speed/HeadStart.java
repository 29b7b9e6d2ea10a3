package io.klamm.cli.speed;

import java.lang.management.ManagementFactory;

/** Every Kafka client registers with the JVM's MBean server. That is slow to start, so it starts while flags are parsed. */
public final class HeadStart {
    private HeadStart() {}

    public static void begin() {
        Thread thread = new Thread(ManagementFactory::getPlatformMBeanServer, "klamm-head-start");
        thread.setDaemon(true);
        thread.start();
    }
}
