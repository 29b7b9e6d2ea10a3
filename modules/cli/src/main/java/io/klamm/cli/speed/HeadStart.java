package io.klamm.cli.speed;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Has a second core do what is slow the first time, before the main thread comes to need it. Two threads can deadlock in
 * the initializers of classes that need each other, so the main thread uses other libraries meanwhile, and then waits.
 */
public final class HeadStart {
    private record Sample(String text, int number) {}

    private HeadStart() {}

    /** Every Kafka client registers with the JVM's MBean server. */
    public static void forTool() {
        begin(ManagementFactory::getPlatformMBeanServer);
    }

    /** The JVM builds its machinery for the methods of records when the first one is called. */
    public static void forRecords() {
        begin(() -> {
            Set<Sample> unused = Set.of(new Sample("", 0), new Sample("", 1), new Sample("", 2));
        });
    }

    /** Runs {@code loading} beside {@code work}, and returns when both are done. */
    public static <T> T beside(Runnable loading, Supplier<T> work) {
        Thread thread = begin(loading);
        T result = work.get();
        Uninterruptibles.joinUninterruptibly(thread);
        return result;
    }

    private static Thread begin(Runnable work) {
        Thread thread = new Thread(work, "klamm-head-start");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
