package io.klamm.doctor.wire;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ChannelState;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka client that sends bare messages, to many brokers at once, and never retries. The admin client would hide what
 * a doctor is after: which broker failed and why, and the tagged fields. It has no thread of its own, and one thread at
 * a time may use it.
 */
public final class Wire implements AutoCloseable {
    private static final int MAX_REPLY_BYTES = 32 << 20;

    private final Metrics metrics = new Metrics();
    private final Map<String, Link> links = new HashMap<>();
    private final Map<String, Unanswered> unreachable = new HashMap<>();
    private final List<Node> bootstrap;
    private final Resolver resolver;
    private final Selector selector;
    private @Nullable Node entry;
    private long patienceMs;
    private long deadlineMs;
    private int linksMade;

    /**
     * Connects to nobody yet.
     *
     * @param settings an admin client's, of which it heeds {@code bootstrap.servers} and those of TLS and SASL
     * @throws KafkaException if they cannot be used
     */
    public Wire(Map<String, ?> settings, Resolver resolver) {
        AbstractConfig config = new AbstractConfig(AdminClientConfig.configDef(), settings, false);
        bootstrap = config.getList(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG).stream()
                .map(Wire::node)
                .toList();
        this.resolver = resolver;
        LogContext log = new LogContext();
        selector = new Selector(
                MAX_REPLY_BYTES,
                Selector.NO_IDLE_TIMEOUT_MS,
                metrics,
                Time.SYSTEM,
                "inspector",
                Map.of(),
                false,
                ClientUtils.createChannelBuilder(config, Time.SYSTEM, log),
                log);
    }

    private static Node node(String address) {
        String host = Utils.getHost(address);
        Integer port = Utils.getPort(address);
        if (host == null || port == null) {
            throw new ConfigException("The address " + UserText.quote(address) + " is not of the form host:port");
        }
        return new Node(-1, host, port);
    }

    public static String address(Node node) {
        return Utils.formatAddress(node.host(), node.port());
    }

    /**
     * Begins a round of questions that ends within {@code limit}. A broker gets a third of that for each answer, and
     * one that proves unreachable is asked nothing more in this round.
     */
    public Wire round(Duration limit) {
        patienceMs = limit.toMillis() / 3;
        deadlineMs = Clock.SYSTEM.elapsedMs() + limit.toMillis();
        unreachable.clear();
        poll(0, Set.of());
        return this;
    }

    /** Asks the first of {@code bootstrap.servers} that has answered. */
    public <R> R askAny(ApiMessage question, Class<R> answer) {
        if (entry != null) {
            return ask(entry, question, answer);
        }
        List<Unanswered> failures = new ArrayList<>();
        Map<Node, ApiMessage> answers = exchange(
                Maps.toMap(bootstrap, node -> question), true, (node, failure) -> failures.add(naming(node, failure)));
        if (answers.isEmpty()) {
            throw new Unanswered(
                    failures.get(0).kind(),
                    failures.stream().map(Unanswered::why).collect(joining("; ")));
        }
        entry = answers.keySet().iterator().next();
        return answer.cast(answers.values().iterator().next());
    }

    /**
     * Asks one broker.
     *
     * @throws Unanswered with the broker's name in its message
     */
    public <R> R ask(Node broker, ApiMessage question, Class<R> answer) {
        List<Unanswered> failures = new ArrayList<>();
        R answered = askEach(Map.of(broker, question), answer, failures::add).get(broker);
        if (answered == null) {
            throw failures.get(0);
        }
        return answered;
    }

    /** The answers that came. For each that did not, {@code missed} hears why, with the broker's name. */
    public <R> Map<Node, R> askEach(
            Map<Node, ? extends ApiMessage> questions, Class<R> answer, Consumer<Unanswered> missed) {
        Map<Node, R> answers = new TreeMap<>(comparingInt(Node::id));
        exchange(questions, false, (node, failure) -> missed.accept(naming(node, failure)))
                .forEach((node, reply) -> answers.put(node, answer.cast(reply)));
        return answers;
    }

    /** Why the broker could not be reached in this round; nothing if it could, or was not asked. */
    public Optional<Unanswered> whyUnreachable(Node broker) {
        return Optional.ofNullable(unreachable.get(address(broker)));
    }

    private static Unanswered naming(Node node, Unanswered failure) {
        String who = node.id() < 0 ? address(node) : "broker " + node.id() + " at " + address(node);
        return new Unanswered(failure.kind(), who + " gave no answer: " + failure.why());
    }

    private Map<Node, ApiMessage> exchange(
            Map<Node, ? extends ApiMessage> questions, boolean oneIsEnough, BiConsumer<Node, Unanswered> failed) {
        Map<Node, ApiMessage> answers = new HashMap<>();
        Map<Node, ApiMessage> open = new LinkedHashMap<>(questions);
        long startMs = Clock.SYSTEM.elapsedMs();
        long endMs = Math.min(deadlineMs, startMs + patienceMs);
        for (boolean polled = false; !open.isEmpty(); polled = true) {
            for (Node node : List.copyOf(open.keySet())) {
                try {
                    ApiMessage answer = step(node, requireNonNull(open.get(node)), polled, startMs, endMs);
                    if (answer != null) {
                        answers.put(node, answer);
                        open.remove(node);
                    }
                } catch (Unanswered failure) {
                    if (failure.kind() != Unanswered.Kind.FAILED) {
                        unreachable.put(address(node), failure);
                    }
                    hangUp(node);
                    open.remove(node);
                    failed.accept(node, failure);
                }
            }
            if (oneIsEnough && !answers.isEmpty()) {
                open.keySet().forEach(this::hangUp);
                break;
            }
            if (!open.isEmpty()) {
                poll(Math.max(1, endMs - Clock.SYSTEM.elapsedMs()), open.keySet());
            }
        }
        return answers;
    }

    /** Takes in what the last poll brought for this broker, and sends what is due. */
    private @Nullable ApiMessage step(Node node, ApiMessage question, boolean polled, long startMs, long endMs) {
        Unanswered earlier = unreachable.get(address(node));
        if (earlier != null) {
            throw earlier;
        }
        Link link = links.computeIfAbsent(
                keyOf(node), key -> new Link(Integer.toString(linksMade++), node, selector, resolver));
        for (NetworkReceive frame : polled ? selector.completedReceives() : List.<NetworkReceive>of()) {
            ApiMessage answer = frame.source().equals(link.id) ? link.receive(frame.payload()) : null;
            if (answer != null) {
                return answer;
            }
        }
        ChannelState lost = polled ? selector.disconnected().get(link.id) : null;
        if (lost != null) {
            link.disconnected(lost);
        }
        if (Clock.SYSTEM.elapsedMs() >= endMs || Thread.currentThread().isInterrupted()) {
            // A broker that had less than its share of the time may well be reachable.
            throw endMs - startMs < patienceMs
                    ? new Unanswered(Unanswered.Kind.FAILED, "the time for all questions ran out")
                    : new Unanswered(Unanswered.Kind.UNREACHABLE, "it was silent for " + patienceMs + " ms");
        }
        link.advance(question);
        return null;
    }

    /** Two brokers may advertise one address, and be asked at the same time. */
    private static String keyOf(Node node) {
        return node.id() + "@" + address(node);
    }

    private void hangUp(Node node) {
        Link link = links.remove(keyOf(node));
        if (link != null) {
            selector.close(link.id);
        }
    }

    /** A connection that breaks while nothing is asked on it is forgotten, and so dialled again. */
    private void poll(long timeoutMs, Set<Node> asked) {
        try {
            selector.poll(timeoutMs);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        links.entrySet()
                .removeIf(link -> selector.disconnected().containsKey(link.getValue().id)
                        && asked.stream().noneMatch(node -> keyOf(node).equals(link.getKey())));
    }

    @Override
    public void close() {
        selector.close();
        metrics.close();
    }
}
