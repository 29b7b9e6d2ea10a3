package io.klamm.integration.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** The page in Chromium, on a broker with over 5,000 partitions. All that it does, it does by keyboard. */
@Tag("matrix")
class BrowserIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    private static final long NOON_MS = LocalDateTime.parse("2024-05-01T12:00")
            .atZone(ZoneId.systemDefault())
            .toInstant()
            .toEpochMilli();

    private static TestBroker broker;
    private static Clients clients;
    private static Consumer<String, String> member;
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path profile) throws Exception {
        broker = TestBroker.start(Tab.ENABLED);
        clients = new Clients(broker.bootstrapServers());
        clients.createTopic("wide", 5_000, Map.of());
        clients.createTopic("orders", 1, Map.of("retention.ms", "-1"));
        try (Producer<String, String> producer = clients.producer(Map.of())) {
            for (int i = 0; i < 200; i++) {
                ProducerRecord<String, String> record = new ProducerRecord<>(
                        "orders",
                        0,
                        NOON_MS + i * 1000L,
                        i == 199 ? MARKUP : "key-" + i,
                        i == 199 ? MARKUP : "{\"order\":" + i + "}");
                record.headers().add(MARKUP, MARKUP.getBytes(UTF_8));
                Future<?> unused = producer.send(record);
            }
        }
        member = clients.consumer(Map.of("group.id", MARKUP, "client.id", MARKUP));
        member.subscribe(List.of("orders"));
        Clients.poll(member, 1);
        member.commitSync(Map.of(new TopicPartition("orders", 0), new OffsetAndMetadata(60)));
        browser = new Browser(profile);
    }

    @AfterAll
    static void stop() {
        browser.close();
        member.close();
        broker.close();
    }

    @BeforeEach
    void widen() {
        browser.emulate(1280, 900, "light");
    }

    @AfterEach
    void nothingFailedAndNoTextBecameMarkup() {
        assertThat(browser.errors()).isEmpty();
        assertThat(browser.count("main img")).isZero();
    }

    @Test
    void theOverviewPlotsTrafficAndShowsTheDoctorsFindings() throws Exception {
        browser.open(broker, "");
        browser.awaitText(".tiles", "5,004");
        browser.awaitText(
                "#findings", "Warning", "Group \"" + MARKUP + "\" is 140 records behind", "kafka-consumer-groups.sh");

        try (Producer<String, String> producer = clients.producer(Map.of())) {
            Await.untilAsserted(() -> {
                producer.send(new ProducerRecord<>("wide", 0, "k", "v")).get();
                assertThat((String) browser.evaluate(
                                "[...document.querySelectorAll('.legend b')].map(b => b.textContent).join('|')"))
                        .matches("[1-9][^|]*\\|[1-9][^|]*\\|[^|]*\\|140");
            });
        }
        assertThat(browser.count(".curve")).isEqualTo(4);
        browser.awaitText(".ranking", "wide");
    }

    @Test
    void fiveThousandPartitionsArePagedSortedAndFiltered() {
        browser.open(broker, "brokers");
        browser.tabToAndPress("Topics");
        browser.tabToAndPress("wide");
        browser.awaitText(".pager", "1–50 of 5,000");
        assertThat(browser.count("tbody tr")).isEqualTo(50);

        browser.tabToAndPress("Partition");
        browser.type(Keys.ENTER);
        browser.awaitText("tbody a", "4999");
        browser.tabToAndPress("Next");
        browser.awaitText(".pager", "51–100 of 5,000");
        browser.type("/", "4321");
        browser.awaitText("tbody a", "4321");
        assertThat(browser.count("tbody tr")).isOne();
    }

    @Test
    void recordsAreBrowsedByOffsetAndTimeAndStayText() {
        browser.open(broker, "topic?name=orders&tab=records");
        browser.tabToAndPress(MARKUP);
        browser.awaitText("details[open]", "Headers", MARKUP + ": " + MARKUP);

        browser.tabToAndPress("Older");
        browser.awaitText("tbody tr", "key-100");
        browser.evaluate("document.querySelector('[name=offset]').focus()");
        browser.type("17", Keys.ENTER);
        browser.awaitText("tbody tr", "key-17", "2024-05-01 12:00:17");
        browser.evaluate("document.querySelector('[name=time]').value = '2024-05-01T12:00:42'");
        browser.tabToAndPress("Show");
        browser.awaitText("tbody tr", "key-42");
    }

    @Test
    void aGroupsNameAndItsClientIdsStayText() {
        browser.open(broker, "groups");
        browser.tabToAndPress(MARKUP);

        browser.awaitText("h1", MARKUP);
        browser.awaitText("#cause", MARKUP, "joined");
        browser.awaitText("[aria-label=Members] tbody", MARKUP);
        browser.awaitText("[aria-label=Offsets] tbody", "orders", "140");
    }

    @Test
    void configsShowTheirSources() {
        browser.open(broker, "config");
        browser.awaitText("tbody", "start-up settings");
        browser.type("/", "num.io.threads");
        browser.awaitText("tbody tr", "num.io.threads", "default");

        browser.open(broker, "topic?name=orders&tab=config");
        browser.awaitText("tbody tr", "retention.ms", "-1", "this topic");
    }

    @ParameterizedTest
    @CsvSource({"1280,light,'rgb(244, 246, 248)'", "1280,dark,'rgb(15, 20, 24)'", "380,light,'rgb(244, 246, 248)'"})
    void everyPageFitsTheWindowInTheSystemsTheme(int width, String scheme, String background) throws Exception {
        browser.emulate(width, 900, scheme);
        Map<String, String> landmarks = Map.of(
                "",
                "140 records behind",
                "brokers",
                "free of",
                "topics",
                "in sync",
                "topic?name=wide",
                "1–50",
                "topic?name=orders&tab=records",
                "key-150",
                "groups",
                "Stable",
                "group?id=" + Tab.encoded(MARKUP),
                "joined",
                "config",
                "start-up settings");
        for (Map.Entry<String, String> page : landmarks.entrySet()) {
            browser.open(broker, page.getKey());
            browser.awaitText("main", page.getValue());
            assertThat(browser.evaluate("document.documentElement.scrollWidth"))
                    .as(page.getKey())
                    .isEqualTo((long) width);
            assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                    .isEqualTo(background);
            browser.screenshot(scheme + "-" + width + "-" + page.getKey().replaceAll("%.*|\\W", ""));
        }
    }

    @Test
    void aGuardedBrokerAsksForALoginAndSaysWhenNoneIsPossible() throws Exception {
        try (GuardedBroker guarded = new GuardedBroker()) {
            browser.open(guarded.broker, "topics");
            browser.awaitText("main", "Log in");
            browser.type("alice", Keys.TAB, "wrong", Keys.ENTER);
            browser.awaitText("[role=alert]", "The name or the password is wrong.");
            browser.screenshot("login");

            browser.evaluate("document.activeElement.select()");
            browser.type(GuardedBroker.PASSWORD, Keys.ENTER);
            browser.awaitText("main", "hers", "locked", "Sizes are missing");
            assertThat(browser.count("tbody tr")).isEqualTo(2);
            assertThat(browser.evaluate("document.cookie")).isEqualTo("");

            browser.tabToAndPress("Theme: system");
            browser.tabToAndPress("Theme: light");
            browser.tabToAndPress("Log out");
            browser.awaitText("main", "Log in");
            assertThat(browser.evaluate("getComputedStyle(document.body).colorScheme"))
                    .isEqualTo("dark");

            guarded.broker.restart(Map.of("klamm.console.listener.name", "PLAINTEXT"));
            browser.evaluate("location.reload()");
            browser.awaitText("[role=alert]", "needs a login, and none is possible");
            assertThat(browser.errors()).allMatch(error -> error.contains("api/session"));
        }
    }
}
