package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.ToolRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ShellTest {
    private static ExternalZooKeeper zooKeeper;

    @BeforeAll
    static void start() throws Exception {
        zooKeeper = ExternalZooKeeper.start();
    }

    @AfterAll
    static void stop() throws Exception {
        zooKeeper.close();
    }

    @Test
    void answerIsTheLastLineAndFlagsBelongToTheCommand() {
        shell("create", "/one", "a b").output();
        shell("create", "/one/two").output();

        assertThat(shell("get", "/one").output()).endsWith("path:null\na b\n");
        assertThat(shell("ls", "-R", "/one").output()).endsWith("\n/one\n/one/two\n");
        assertThat(ToolRun.of("zookeeper-shell", "-server", zooKeeper.connectString() + "/one", "ls", "/")
                        .output())
                .endsWith("\n[two]\n");
    }

    @Test
    void inputIsRunLineByLineInOldSpellingsToo() {
        String script = """
                create /old '{"a": 1}'
                create /old/child ""

                get /old
                ls2 /old
                redo 2
                rmr /old
                ls /old
                history
                quit
                create /never
                """;

        Command.Result result = shell().input(script).run();

        assertThat(result.out().lines())
                .containsSubsequence("{\"a\": 1}", "[child]", "numChildren = 1", "{\"a\": 1}", "5 - rmr /old");
        assertThat(result.err()).contains("Node does not exist: /old").doesNotContain("/never");
        assertThat(result.exitCode()).isOne();
    }

    @Test
    void closeEndsTheSessionAndConnectStartsAnother() {
        assertThat(shell().input("create -e /mine\nclose\nconnect\ncreate /mine again\nget /mine\n")
                        .output())
                .endsWith("\nagain\n");
    }

    @Test
    void jsonIsOneValueForEachCommand() {
        String script = """
                create /json '{"a": 1}'
                create -s /json/n-
                get /json/n-0000000000
                get /json
                get -b /json
                ls -R /json
                getAcl /json
                getAllChildrenNumber /json
                create -e /json/mine
                getEphemerals /json
                get /nowhere
                delete /json/mine
                sync /json
                """;

        Command.Result result = shell("--json").input(script).run();

        assertThat(result.out()).isEqualTo("""
                {"path":"/json"}
                {"path":"/json/n-0000000000"}
                {"path":"/json/n-0000000000","data":null}
                {"path":"/json","data":"{\\"a\\": 1}"}
                {"path":"/json","data":"eyJhIjogMX0="}
                {"path":"/json","children":["n-0000000000"],"tree":["/json","/json/n-0000000000"]}
                {"path":"/json","acl":[{"scheme":"world","id":"anyone","permissions":"cdrwa"}]}
                {"path":"/json","descendants":1}
                {"path":"/json/mine"}
                {"path":"/json","ephemerals":["/json/mine"]}
                {"error":"Node does not exist: /nowhere."}
                {"lines":[]}
                {"lines":["Sync is OK"]}
                """);
        assertThat(result.exitCode()).isOne();
    }

    @Test
    void jsonHasTheStatAndTheEventsOfWatches() {
        // The answer to sync comes after the event, on the same thread.
        assertThat(shell("--json")
                        .input("create /watched\nstat -w /watched\nset /watched new\nsync /\n")
                        .output())
                .contains("\n{\"event\":\"NodeDataChanged\",\"path\":\"/watched\"}\n");
        assertThat(shell("stat", "/watched", "--json").output())
                .startsWith("{\"path\":\"/watched\",\"stat\":{\"cZxid\":\"0x")
                .endsWith(
                        "\"dataVersion\":1,\"aclVersion\":0,\"ephemeralOwner\":\"0x0\",\"dataLength\":3,\"numChildren\":0}}\n");
        assertThat(shell("--json", "get", "-x", "/watched").failure()).contains("get -x cannot be used with --json");
    }

    @Test
    void treeThatCannotBeDeletedIsAFailure() {
        shell().input("create /kept\ncreate /kept/child\nsetAcl /kept world:anyone:r\n")
                .output();

        assertThat(shell("deleteall", "/kept").failure()).contains("could not be deleted");
    }

    @Test
    void failuresAreOneSentence() {
        assertThat(shell("get", "/nowhere").failure()).contains("Node does not exist: /nowhere");
        assertThat(shell("get").failure()).contains("has the form get");
        assertThat(shell("fetch", "/").failure()).contains("no command \"fetch\"");
        assertThat(shell("-zk-tls-config-file", "no-such-file", "ls", "/").failure())
                .contains("no-such-file does not exist");
    }

    private static ToolRun shell(Object... words) {
        return ToolRun.of("zookeeper-shell", zooKeeper.connectString()).and(words);
    }
}
