package io.klamm.integration.embedding;

import static java.util.stream.Collectors.toMap;

import com.sun.management.UnixOperatingSystemMXBean;
import io.klamm.broker.Broker;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.security.auth.login.Configuration;

/**
 * A program that embeds brokers, and prints what they have left behind in its JVM. It may use only the JDK and Klamm. Its
 * arguments are folders of settings files: the brokers of one folder run at the same time, twice over.
 */
public final class Host {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Host() {}

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> System.out.println("HOST: uncaught in " + thread + ": " + failure));
        for (String folder : arguments) {
            Set<String> before = globals();
            runTogether(Path.of(folder));
            report(before);
            long files = openFiles();
            runTogether(Path.of(folder));
            report(before);
            long moreFiles = settled(() -> openFiles() - files, more -> more <= 0);
            if (moreFiles > 0) {
                System.out.println("HOST: " + moreFiles + " more open files");
            }
            System.out.println("HOST: done with " + Path.of(folder).getFileName());
        }
    }

    private static void runTogether(Path folder) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Broker>> starting = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.properties")) {
            for (Path file : files) {
                starting.add(threads.submit(() -> Broker.start(read(file))));
            }
            List<Broker> brokers = new ArrayList<>();
            for (Future<Broker> each : starting) {
                brokers.add(each.get());
            }
            for (Broker broker : brokers) {
                int port = URI.create("tcp://" + broker.bootstrapServers()).getPort();
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                broker.close();
            }
        } finally {
            threads.shutdown();
        }
    }

    private static Map<String, String> read(Path file) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            properties.load(in);
        }
        return properties.stringPropertyNames().stream().collect(toMap(name -> name, properties::getProperty));
    }

    private static void report(Set<String> before) throws Exception {
        Set<String> after = settled(
                Host::globals,
                now -> now.stream().noneMatch(global -> global.startsWith("thread") && !before.contains(global)));
        after.stream()
                .filter(global -> !before.contains(global))
                .forEach(global -> System.out.println("HOST: new " + global));
        before.stream()
                .filter(global -> !after.contains(global) && !global.startsWith("thread"))
                .forEach(global -> System.out.println("HOST: lost " + global));
    }

    /**
     * The first look that is {@code clean}, or the last within the patience. A second look may differ from it: the JVM
     * opens files of its own for a moment, and a Netty loop starts a short-lived thread as it ends.
     */
    private static <T> T settled(Callable<T> look, Predicate<T> clean) throws Exception {
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        T now = look.call();
        while (!clean.test(now) && System.nanoTime() - deadlineNanos < 0) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            now = look.call();
        }
        return now;
    }

    private static Set<String> globals() throws Exception {
        // The JDK sets a system property when it is first asked for this.
        Set<String> globals = new TreeSet<>(List.of("zone " + ZoneId.systemDefault(), "locale " + Locale.getDefault()));
        System.getProperties().forEach((name, value) -> globals.add("property " + name + "=" + value));
        Stream.of(Security.getProviders()).forEach(provider -> globals.add("provider " + provider.getName()));
        ManagementFactory.getPlatformMBeanServer().queryNames(null, null).forEach(name -> globals.add("MBean " + name));
        Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> !name.matches("ForkJoinPool\\.commonPool.*|CompletableFutureDelayScheduler|Cleaner-.*"))
                .forEach(name -> globals.add("thread " + name));
        Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
        hooks.setAccessible(true);
        ((Map<?, ?>) hooks.get(null))
                .keySet()
                .forEach(hook -> globals.add("shutdown hook " + hook.getClass().getName() + " " + hook));
        globals.add("JAAS " + Configuration.getConfiguration());
        globals.add("handler " + Thread.getDefaultUncaughtExceptionHandler());
        globals.add("TLS " + SSLContext.getDefault());
        globals.add("streams " + System.out + System.err);
        return globals;
    }

    private static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }
}
