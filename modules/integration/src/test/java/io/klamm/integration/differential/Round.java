package io.klamm.integration.differential;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.klamm.integration.fixture.Await;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiKeys;

/** One run of a script against one broker, with names and variables of its own. One thread owns it. */
final class Round {
    /** These errors only say "ask again". */
    private static final Pattern BUSY = Pattern.compile("COORDINATOR_LOAD_IN_PROGRESS|CONCURRENT_TRANSACTIONS");

    /** What a reply answers. */
    record Question(ApiKeys api, int version, String user, String label, String round) {}

    private final Map<String, Object> variables = new HashMap<>();
    private final Connections connections;
    private final String mark;
    private final Neutral neutral;

    Round(Server server, Connections connections, int number) {
        this.connections = connections;
        mark = Neutral.mark(number);
        neutral = new Neutral(server, mark);
        variables.put("%dir", server.logDir().toString());
        variables.put("%absent", new Uuid(7, 7).toString());
    }

    /** With {@code everyone}, those who may not do it try too, before root has changed anything. */
    Map<Question, Object> play(Step step, int version, boolean everyone) throws IOException {
        Map<Question, Object> replies = new LinkedHashMap<>();
        String leader = step.user().orElse(Server.ROOT);
        List<String> users = new ArrayList<>(leader.equals("each") ? Server.SPECIALISTS : List.of(leader));
        if (everyone && step.user().isEmpty()) {
            users.addAll(step.until().isPresent() ? 1 : 0, List.of(Server.NOBODY, Server.VIEWER));
        }
        for (String user : users) {
            boolean leads = user.equals(leader);
            replies.put(new Question(step.api(), version, user, step.label(), mark), ask(step, version, user, leads));
        }
        return replies;
    }

    private Object ask(Step step, int version, String user, boolean leads) {
        Map<?, ?> request = (Map<?, ?>) fill(step.request());
        AtomicReference<Object> last = new AtomicReference<>();
        Await.until(step.api().name + " v" + version + " \"" + step.label() + "\"", () -> {
            Map<String, Object> reply = connections.exchange(user, step.api(), version, request);
            if (leads) {
                step.keeps().forEach((name, path) -> keep("%" + name, path, reply));
            }
            last.set(neutral.of(reply));
            String text = last.get().toString();
            return !BUSY.matcher(text).find()
                    && (!leads
                            || step.until()
                                    .map(wanted -> wanted.matcher(text).find())
                                    .orElse(true));
        });
        return last.get();
    }

    private void keep(String name, String path, Map<String, Object> reply) {
        Object value = reply;
        for (String part : Splitter.on('.').split(path)) {
            if (value instanceof List<?> elements) {
                value = Iterables.get(elements, Integer.parseInt(part), null);
            } else if (value instanceof Map<?, ?> fields) {
                value = fields.get(part);
            }
        }
        if (value != null) {
            variables.put(name, value);
            neutral.name(path.substring(path.lastIndexOf('.') + 1), value, name);
        }
    }

    private Object fill(Object template) {
        if (template instanceof Map<?, ?> fields) {
            Map<Object, Object> filled = new HashMap<>();
            fields.forEach((name, value) -> filled.put(name, fill(value)));
            return filled;
        }
        if (template instanceof List<?> elements) {
            return elements.stream().map(this::fill).toList();
        }
        if (template instanceof String text) {
            return text.startsWith("%")
                    ? requireNonNull(variables.get(text), () -> "No reply has given " + text)
                    : text.replace("~", mark);
        }
        return template;
    }
}
