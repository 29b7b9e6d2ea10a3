package io.klamm.integration.metrics;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.Admin;

/** The MBeans of one of the brokers in this JVM. */
record Beans(String suffix) {
    static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    static Beans of(TestBroker broker) throws Exception {
        String clusterId;
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            clusterId = admin.describeCluster().clusterId().get();
        }
        List<String> suffixes = new ArrayList<>();
        Await.until("the broker's MBeans", () -> {
            for (ObjectName name : SERVER.queryNames(new ObjectName("klamm:type=Broker,*"), null)) {
                if (SERVER.getAttribute(name, "ClusterId").equals(clusterId)) {
                    suffixes.add(name.toString().substring("klamm:type=Broker".length()));
                }
            }
            return !suffixes.isEmpty();
        });
        return new Beans(suffixes.get(0));
    }

    Object read(String name, String attribute) throws JMException {
        return SERVER.getAttribute(new ObjectName(name + suffix), attribute);
    }

    /** Those that match, leaving out the clients' and other brokers'. It reads none. */
    List<String> names(String pattern) throws JMException {
        return SERVER.queryNames(new ObjectName(pattern), null).stream()
                .filter(name -> name.getDomain().matches("klamm|kafka\\.(?!producer|consumer|admin).*"))
                .map(ObjectName::toString)
                .filter(name -> suffix.isEmpty() ? !name.contains(",instance=") : name.endsWith(suffix))
                .toList();
    }
}
