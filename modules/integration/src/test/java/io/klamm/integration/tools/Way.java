package io.klamm.integration.tools;

import io.klamm.integration.fixture.ClusterView;
import io.klamm.integration.fixture.ToolRun;
import java.util.List;
import java.util.Locale;

/** The two ways in which a command reaches a cluster. */
enum Way {
    BROKER,
    ZOOKEEPER;

    Way other() {
        return this == BROKER ? ZOOKEEPER : BROKER;
    }

    /** The flags that name the cluster to that script. */
    Object[] flags(ClusterView cluster, String script) {
        if (this == BROKER) {
            return new Object[] {"--bootstrap-server", cluster.clients().bootstrapServers()};
        }
        return script.equals("kafka-acls")
                ? new Object[] {"--authorizer-properties", "zookeeper.connect=" + cluster.zooKeeperConnect()}
                : new Object[] {"--zookeeper", cluster.zooKeeperConnect()};
    }

    /** {@code line} is the script and its arguments, with blanks between. A {@code %} stands for this way's name. */
    ToolRun run(ClusterView cluster, String line) {
        List<String> words = words(line);
        return ToolRun.of(words.get(0), flags(cluster, words.get(0)))
                .and(words.subList(1, words.size()).toArray());
    }

    List<String> words(String line) {
        return List.of(line.replace("%", toString()).split(" +"));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
