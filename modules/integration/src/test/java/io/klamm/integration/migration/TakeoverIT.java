package io.klamm.integration.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.Packages;
import io.klamm.integration.fixture.Tree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Klamm takes over three real Kafka brokers on their own files, ports and ZooKeeper, and gives them back. */
@Tag("matrix")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class TakeoverIT {
    private static final Path OWN_JAVA = Path.of(System.getProperty("java.home"));
    private static final TopicPartition LEDGER = new TopicPartition("ledger", 0);

    /** What Kafka logs, at any level, when it has to mend or pass over something that it finds. */
    private static final Pattern REPAIR = Pattern.compile(
            "(?i)corrupt|recovering (unflushed|segment)|rebuilding index|no clean shutdown|stray (partition|log)"
                    + "|inconsistent|does not match|Deleting producer state snapshot|Error loading|Exception while loading"
                    + "|(WARN|ERROR) (kafka\\.(log|coordinator|zk\\.|security|server\\.Dynamic)"
                    + "|org\\.apache\\.kafka\\.(storage|metadata))");

    @Test
    void kafka392GetsItAllBack(@TempDir Path folder) throws Exception {
        KafkaRelease kafka = KafkaRelease.of("3.9.2");
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                Site site = new Site(
                        folder, zooKeeper.connectString() + "/kafka", "kafka.security.authorizer.AclAuthorizer")) {
            site.startKafka(kafka, OWN_JAVA);
            try (Holdings holdings = new Holdings(site)) {
                holdings.rights.addUser("first");
                holdings.add("first");
                Transactions transactions = holdings.transactions;
                transactions.begin("spanning");
                holdings.verify(true);
                Move inherited = new Move(site, "inherited");
                inherited.begin();
                holdings.beginDeletion(() -> site.stop(List.of(3)));
                site.stop(List.of(1));
                killOnceStartIsSaved(site, List.of(2));
                try (Tree tree = new Tree(site.zooKeeperConnect())) {
                    Await.until(
                            "the end of the killed broker's session",
                            () -> tree.children("/brokers/ids").isEmpty());
                }
                site.passCheck();

                site.startKlamm();
                holdings.verify(true);
                holdings.carryOn("first");
                inherited.finish();
                holdings.finishDeletion();
                holdings.rights.addUser("second");
                holdings.add("second");
                transactions.write("spanning");
                Consumer<String, String> newProtocol = member(site, "consumer");
                long position = commitSome(newProtocol);
                holdings.verify(true);
                Move returned = new Move(site, "returned");
                returned.begin();
                site.stop(Site.IDS);
                newProtocol.close(CloseOptions.timeout(Duration.ZERO));
                assertThat(site.log()).noneMatch(line -> line.contains(" ERROR "));

                site.startKafka(kafka, OWN_JAVA);
                holdings.verify(true);
                // These have spoken the new protocol.
                for (String id : List.of("first-stays", "first-restarts", "second-stays", "second-restarts")) {
                    transactions.restart(id);
                    transactions.write(id);
                    transactions.commit(id);
                }
                transactions.write("spanning");
                transactions.commit("spanning");
                try (Consumer<String, String> classic = member(site, "classic")) {
                    assertThat(Clients.poll(classic, 1).get(0).offset()).isEqualTo(position);
                }
                returned.finish();
                holdings.rights.addUser("third");
                holdings.add("third");
                holdings.verify(true);
                holdings.finish();
                assertThat(site.log())
                        .filteredOn(line -> line.contains("since clean shutdown file was found"))
                        .hasSameSizeAs(Site.IDS);
                assertThat(site.log())
                        .filteredOn(REPAIR.asPredicate())
                        // A leader that hands over to another Kafka broker says this.
                        .filteredOn(line -> !line.contains("Non-monotonic update of high watermark"))
                        .isNotEmpty()
                        .allMatch(line -> line.matches(".*Unknown message key with version [35678] .*"));
            }
        }
    }

    @Test
    void kafka231Crashes(@TempDir Path folder) throws Exception {
        KafkaRelease kafka = KafkaRelease.of("2.3.1");
        try (OldZooKeeper zooKeeper = new OldZooKeeper(folder, 100_000);
                Site site = new Site(folder, zooKeeper.connectString(), "kafka.security.auth.SimpleAclAuthorizer")) {
            site.startKafka(kafka, Packages.java8());
            try (Holdings holdings = new Holdings(site)) {
                holdings.rights.addUser("first", kafka, Packages.java8());
                holdings.add("first");
                holdings.verify(false);
                Move inherited = new Move(site, "inherited");
                inherited.begin();
                holdings.beginDeletion(() -> site.stop(List.of(3)));
                killOnceStartIsSaved(site, List.of(1, 2));
                assertThat(site.check().err()).contains("error: ZooKeeper at", "is too old");
                assertThat(zooKeeper.hasSnapshot()).isFalse();
                zooKeeper.upgrade();
                assertThat(site.check()).returns(0, Command.Result::exitCode);

                // The dead brokers are still registered, since ZooKeeper has given their sessions new time.
                site.startKlamm();
                holdings.verify(true);
                holdings.carryOn("first");
                inherited.finish();
                holdings.finishDeletion();
                holdings.rights.addUser("second");
                holdings.add("second");
                holdings.verify(true);
                holdings.finish();
                assertThat(site.log()).noneMatch(line -> line.contains(" ERROR "));
            }
        }
    }

    @Test
    void aZooKeeperWithASnapshotNeedsNoSetting(@TempDir Path folder) throws Exception {
        try (OldZooKeeper zooKeeper = new OldZooKeeper(folder, 10)) {
            try (Tree tree = new Tree(zooKeeper.connectString())) {
                for (int number = 0; number < 50; number++) {
                    tree.create("/node" + number, "text");
                }
            }
            Await.until("a snapshot", zooKeeper::hasSnapshot);
            zooKeeper.upgrade();
            try (Tree tree = new Tree(zooKeeper.connectString())) {
                assertThat(tree.children("/")).hasSize(51);
                assertThat(tree.read("/node49")).isEqualTo("text");
            }
        }
    }

    /** Kafka acknowledges DeleteRecords before it saves the new start, which a crash would take back under any owner. */
    private static void killOnceStartIsSaved(Site site, List<Integer> ids) {
        for (int id : ids) {
            Await.untilAsserted(() -> assertThat(site.logDir(id).resolve("log-start-offset-checkpoint"))
                    .content()
                    .contains("first 0 3"));
        }
        site.kill(ids);
    }

    private static Consumer<String, String> member(Site site, String protocol) {
        Consumer<String, String> consumer = site.clients()
                .consumer(Map.of("group.id", "modern", "group.protocol", protocol, "max.poll.records", 50));
        consumer.subscribe(List.of(LEDGER.topic()));
        return consumer;
    }

    private static long commitSome(Consumer<String, String> consumer) {
        Clients.poll(consumer, 1);
        consumer.commitSync();
        return consumer.position(LEDGER);
    }
}
