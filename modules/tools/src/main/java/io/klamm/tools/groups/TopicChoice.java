package io.klamm.tools.groups;

import com.google.common.base.Splitter;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.ToolException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;

/** Reads the values of {@code --topic}. */
final class TopicChoice {
    private static final Pattern FORM = Pattern.compile("([^:]+)(?::([0-9]{1,9}(?:,[0-9]{1,9})*+))?");

    private TopicChoice() {}

    /** The partitions that they name, in order. It fails for one that does not exist, before anything is changed. */
    static Set<TopicPartition> of(Admin admin, List<String> values) throws ExecutionException, InterruptedException {
        List<Matcher> choices = values.stream().map(TopicChoice::parse).toList();
        Partitions existing = Partitions.ofTopics(
                admin, choices.stream().map(choice -> choice.group(1)).toList());
        Set<TopicPartition> chosen = new TreeSet<>(Partitions.IN_ORDER);
        for (Matcher choice : choices) {
            String topic = choice.group(1);
            List<TopicPartition> all = existing.all().stream()
                    .filter(partition -> partition.topic().equals(topic))
                    .toList();
            if (all.isEmpty()) {
                throw new ToolException("The topic " + UserText.quote(topic) + " does not exist.");
            }
            if (choice.group(2) == null) {
                chosen.addAll(all);
            } else {
                Splitter.on(',')
                        .split(choice.group(2))
                        .forEach(number -> chosen.add(new TopicPartition(topic, Integer.parseInt(number))));
            }
        }
        existing.requireAll(chosen);
        return chosen;
    }

    private static Matcher parse(String value) {
        Matcher choice = FORM.matcher(value);
        if (!choice.matches()) {
            throw new ToolException(
                    "--topic is " + UserText.quote(value) + "; it must have the form NAME or NAME:0,1,2.");
        }
        return choice;
    }
}
