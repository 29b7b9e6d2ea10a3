package io.klamm.benchmarks.servers;

/** The programs of a Kafka distribution that the race runs. */
public enum Tool {
    BROKER("kafka-server-start.sh", "kafka.Kafka"),
    STORAGE("kafka-storage.sh", "kafka.tools.StorageTool"),
    ZOOKEEPER("zookeeper-server-start.sh", "org.apache.zookeeper.server.quorum.QuorumPeerMain"),
    PRODUCER_PERF_TEST("kafka-producer-perf-test.sh", "org.apache.kafka.tools.ProducerPerformance");

    final String script;
    final String mainClass;

    Tool(String script, String mainClass) {
        this.script = script;
        this.mainClass = mainClass;
    }
}
