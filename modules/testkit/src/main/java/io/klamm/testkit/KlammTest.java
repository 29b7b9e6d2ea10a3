package io.klamm.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives JUnit 5 tests a running cluster. They ask for it with a parameter of the type {@link KlammCluster}, or
 * {@link TestBroker} for its first broker.
 *
 * <p>On a class, all its tests share one cluster, and brokers that a test has stopped run again before the next. On a
 * method, that test has a cluster of its own.
 *
 * <pre>
 * &#64;KlammTest(brokers = 3, topics = &#64;KlammTest.Topic(name = "orders", partitions = 6))
 * class OrdersTest {
 *     &#64;Test
 *     void survivesTheLeader(KlammCluster cluster) {
 *         connectTo(cluster.clientSettings());
 *         cluster.kill(cluster.leaderOf("orders", 0));
 *     }
 * }
 * </pre>
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(KlammExtension.class)
public @interface KlammTest {
    int brokers() default 1;

    /** Each is {@code key=value}, as in {@code server.properties}, and holds for every broker. */
    String[] settings() default {};

    Topic[] topics() default {};

    /** With any, clients must log in, by PLAIN or SCRAM. */
    User[] users() default {};

    /** A topic that exists, with leaders, when the first test begins. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({})
    @interface Topic {
        String name();

        int partitions() default 1;

        /** By default, one on each broker, up to three. */
        int replicas() default KlammCluster.DEFAULT_REPLICAS;

        /** Each is {@code key=value}. */
        String[] settings() default {};
    }

    /** A SASL user. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({})
    @interface User {
        String name();

        String password();
    }
}
