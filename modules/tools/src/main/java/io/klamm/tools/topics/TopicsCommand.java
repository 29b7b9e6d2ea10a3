package io.klamm.tools.topics;

import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import picocli.CommandLine.Option;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
/** {@code kafka-topics}. */
@Command(description = "Lists topics.", footer = "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --list")
final class TopicsCommand extends ClientTool {
    @Option(names = "--list", description = "Prints the names of topics.")
    boolean list;

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        oneOf("--list");
        Set<String> names = new TreeSet<>(admin().listTopics(new ListTopicsOptions().listInternal(true)).names().get());
        json.print(out(), names, () -> names.forEach(out()::println));
    }
}
