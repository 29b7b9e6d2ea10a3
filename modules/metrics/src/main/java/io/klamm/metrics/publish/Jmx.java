package io.klamm.metrics.publish;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.text.UserText;
import io.klamm.metrics.series.Copy;
import io.klamm.metrics.series.Series;
import io.klamm.metrics.series.Table;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One broker's MBeans. The first broker in a JVM has Kafka's very names, and each further one adds {@code instance=n}.
 * The publisher's thread owns it.
 */
final class Jmx {
    private static final Logger LOG = LoggerFactory.getLogger(Jmx.class);

    /** An MBean takes nearly a kilobyte, so a table shows no more rows than this until somebody is known to look. */
    static final int ROWS_UNTIL_READ = 100;

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final Copy<List<ObjectName>> copy = new Copy<>(this::show, names -> names.forEach(this::unregister));
    private final List<ObjectName> own = new ArrayList<>();
    private final String suffix;
    private final Runnable onRead = this::noteRead;
    private volatile boolean read = System.getProperty("com.sun.management.jmxremote.port") != null;
    private boolean showsAttributes;

    Jmx(LocalBroker broker, BrokerFacts facts) {
        Map<String, Supplier<Object>> identity = Map.of("BrokerId", broker::id, "ClusterId", broker::clusterId);
        int instance = 1;
        while (!register("klamm:type=Broker" + suffixOf(instance), new Bean(() -> identity, () -> {}), own)) {
            instance++;
        }
        suffix = suffixOf(instance);
        register("kafka.server:type=app-info,id=" + broker.id() + suffix, new Bean(facts::appInfo, onRead), own);
    }

    private static String suffixOf(int instance) {
        return instance == 1 ? "" : ",instance=" + instance;
    }

    private void noteRead() {
        read = true;
    }

    boolean isRead() {
        return read;
    }

    /** {@code attributes} says whether the metrics that Kafka gives its reporters are shown too. */
    void follow(List<Table<?>> tables, boolean attributes) {
        if (attributes != showsAttributes) {
            showsAttributes = attributes;
            copy.clear();
        }
        copy.follow(tables, read ? Integer.MAX_VALUE : ROWS_UNTIL_READ);
    }

    private List<ObjectName> show(List<Series> row) {
        List<ObjectName> names = new ArrayList<>(row.size());
        row.stream()
                .filter(series -> showsAttributes || !series.column().isAttribute())
                .collect(groupingBy(Series::beanName, ImmutableList.toImmutableList()))
                .forEach((name, series) ->
                        register(name + suffix, new Bean(() -> Attributes.of(series), onRead), names));
        return names;
    }

    /** False if the name is not allowed, or is somebody else's, whose MBean is then left alone for good. */
    private boolean register(String name, Bean bean, List<ObjectName> taken) {
        try {

            taken.add(server.registerMBean(bean, new ObjectName(name)).getObjectName());
            bean.registered();
            return true;
        } catch (InstanceAlreadyExistsException e) {
            return false;
        } catch (MalformedObjectNameException e) {
            LOG.debug("A quota callback's tags make no MBean's name: {}", UserText.quote(name), e);
            return false;
        } catch (JMException e) {
            throw new IllegalStateException("No MBean can have the name " + UserText.quote(name), e);
        }
    }

    private void unregister(ObjectName name) {
        try {
            server.unregisterMBean(name);
        } catch (JMException e) {
            LOG.debug("Somebody else has removed the MBean {}", UserText.quote(name.toString()), e);
        }
    }

    /** The claim to its names goes last. */
    void close() {
        copy.clear();
        Lists.reverse(own).forEach(this::unregister);
    }
}
