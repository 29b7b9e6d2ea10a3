package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Tree;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** All that a cluster holds and must keep, whoever owns it. The test's thread owns it. */
final class Holdings implements AutoCloseable {
    private static final String DOOMED = "doomed";

    final Rights rights;
    final Transactions transactions;

    private final Site site;
    private final Topics records;
    private final Bystanders bystanders;
    private final String clusterId;

    Holdings(Site site) throws Exception {
        this.site = site;
        records = new Topics(site);
        rights = new Rights(site);
        transactions = new Transactions(site, records);
        site.awaitBrokers();
        clusterId = site.admin(admin -> admin.describeCluster().clusterId());
        records.create(Bystanders.TOPIC, Bystanders.PARTITIONS, Map.of());
        bystanders = new Bystanders(site.clients());
    }

    /** The owner's user must exist. It leaves two transactions open. */
    void add(String owner) throws Exception {
        records.add(owner);
        rights.add(owner);
        transactions.begin(owner + "-stays");
        transactions.begin(owner + "-restarts");
    }

    /** Ends what an earlier owner left open: one producer commits and goes on, and the other is restarted. */
    void carryOn(String owner) throws Exception {
        transactions.restart(owner + "-restarts");
        for (String id : List.of(owner + "-stays", owner + "-stays", owner + "-restarts")) {
            transactions.write(id);
            transactions.commit(id);
        }
    }

    /** {@code quotasShow} is false for a release that cannot describe them. */
    void verify(boolean quotasShow) throws Exception {
        records.verify();
        assertThat(site.<String>admin(admin -> admin.describeCluster().clusterId()))
                .isEqualTo(clusterId);
        rights.verify(quotasShow);
        transactions.verify();
        bystanders.awaitProgress();
    }

    /** Kafka cannot finish a deletion while one of the topic's brokers is down. */
    void beginDeletion(Runnable stopOne) throws Exception {
        site.clients().createTopic(DOOMED, 3, Map.of());
        Site.IDS.forEach(id -> Await.until("a replica on broker " + id, () -> hasDoomed(id)));
        stopOne.run();
        try (Tree tree = new Tree(site.zooKeeperConnect())) {
            tree.create("/admin/delete_topics/" + DOOMED, null);
        }
    }

    void finishDeletion() {
        Site.IDS.forEach(id -> Await.until("the deletion on broker " + id, () -> !hasDoomed(id)));
        Await.untilAsserted(() -> assertThat(
                        site.<Set<String>>admin(admin -> admin.listTopics().names()))
                .doesNotContain(DOOMED));
    }

    private boolean hasDoomed(int id) {
        return IntStream.range(0, 3)
                .anyMatch(index -> Files.exists(site.logDir(id).resolve(DOOMED + "-" + index)));
    }

    void finish() throws Exception {
        bystanders.finish();
    }

    @Override
    public void close() {
        bystanders.close();
        transactions.close();
    }
}
