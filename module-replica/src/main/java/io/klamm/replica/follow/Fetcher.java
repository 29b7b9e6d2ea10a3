package io.klamm.replica.follow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import io.klamm.config.LiveConfig;
import io.klamm.config.NetworkConfig;
import io.klamm.config.ReplicaConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.quota.Throttles;
import io.klamm.core.security.BrokerDenial;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.BrokerImage;
import io.klamm.replica.partition.Following;
import io.klamm.replica.partition.Host;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Copies some replicas from one leader, over one connection with one fetch at a time. Its loop owns it, and appends
 * there. A replica that needs long work or has failed is left out meanwhile, and holds up no other.
 */
final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
    private static final long FIRST_PAUSE_MS = 5;

    /** For the fields around the records. */
    private static final int REPLY_OVERHEAD_BYTES = 16 << 20;

    /** What a leader says when one of the two has not seen the latest image yet, which takes milliseconds. */
    private static final Set<Errors> PASSING = EnumSet.of(
            Errors.NOT_LEADER_OR_FOLLOWER,
            Errors.FENCED_LEADER_EPOCH,
            Errors.UNKNOWN_LEADER_EPOCH,
            Errors.UNKNOWN_TOPIC_ID,
            Errors.UNKNOWN_TOPIC_OR_PARTITION);

    private final int leaderId;
    private final Peers.Loop loop;
    private final LiveConfig config;
    private final Host host;
    private final IoThreads ioThreads;
    private final RateLimitedLog failures;
    private final FollowerThrottle throttle;
    private final Subscription subscription = new Subscription();

    /** Each replica, with its failures in a row. */
    private final Map<Following, Integer> replicas = new HashMap<>();

    /** Those that are on an errand, each with what to do after that. */
    private final Map<Following, Runnable> away = new HashMap<>();

    private Peers.@Nullable Link link;
    private int failedLinks;
    private boolean fetching;
    private boolean nudged;
    private boolean planned;

    Fetcher(
            int leaderId,
            Peers.Loop loop,
            LiveConfig config,
            Host host,
            IoThreads ioThreads,
            Throttles throttles,
            Clock clock) {
        throttle = new FollowerThrottle(throttles, loop, this::resume);
        this.leaderId = leaderId;
        this.loop = loop;
        this.config = config;
        this.host = host;
        this.ioThreads = ioThreads;
        failures = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    /** Any thread may call it. */
    void add(Following following) {
        loop.execute(() -> {
            replicas.put(following, 0);
            resume(following);
        });
    }

    /** Any thread may call it. {@code then} runs once nothing here uses the replica. */
    void remove(Following following, Runnable then) {
        loop.execute(() -> {
            replicas.remove(following);
            subscription.remove(following);
            if (replicas.isEmpty()) {
                hangUp();
                failedLinks = 0;
            }
            if (away.replace(following, then) == null) {
                then.run();
            }
        });
    }

    void close() throws InterruptedException {
        loop.close();
    }

    private void resume(Following following) {
        if (!replicas.containsKey(following) || away.containsKey(following) || throttle.withholds(following)) {
            return;
        }
        subscription.add(following);
        // As a task of its own, so that those who come together go in one request.
        if (!planned) {
            planned = true;
            loop.execute(this::fetchNow);
        }
    }

    private void fetchNow() {
        planned = false;
        if (fetching && link != null && !nudged) {
            nudged = true;
            link.nudge(settings().socketTimeoutMs());
        }
        fetch();
    }

    private void fetch() {
        if (fetching || subscription.isEmpty()) {
            return;
        }
        Peers.Link current = link != null ? link : dial();
        if (current == null) {
            retry("it has no registered address for listener "
                    + config.current().network().interBrokerListenerName());
            return;
        }
        link = current;
        fetching = true;
        nudged = false;
        current.send(
                        subscription.nextRequest(settings()),
                        FetchResponseData.class,
                        settings().socketTimeoutMs())
                .thenAccept(reply -> {
                    if (current.equals(link)) {
                        accept(reply);
                    }
                })
                .exceptionally(failure -> {
                    if (current.equals(link)) {
                        retry(Throwables.getRootCause(failure).toString());
                    }
                    return null;
                });
    }

    private Peers.@Nullable Link dial() {
        NetworkConfig network = config.current().network();
        BrokerImage leader = host.broker(leaderId);
        Endpoint endpoint = leader == null ? null : leader.endpoint(network.interBrokerListenerName());
        // The first batch comes whatever its size.
        int maxReplyBytes = Ints.saturatedCast(
                (long) settings().responseMaxBytes() + network.socketRequestMaxBytes() + REPLY_OVERHEAD_BYTES);
        return endpoint == null
                ? null
                : loop.dial(
                        leaderId,
                        endpoint,
                        new Peers.Options(
                                network.dialling().setupTimeoutMs(failedLinks),
                                settings().receiveBufferBytes(),
                                maxReplyBytes,
                                false));
    }

    private void retry(String cause) {
        hangUp();
        long pauseMs = pauseAfter(failedLinks++);
        if (pauseMs == settings().backoffMs()) {
            failures.log("Cannot fetch from broker {}, and trying again: {}", leaderId, cause);
        }
        loop.after(pauseMs, this::fetch);
    }

    private void hangUp() {
        Peers.Link last = link;
        link = null;
        fetching = false;
        subscription.restart();
        if (last != null) {
            last.close();
        }
    }

    private void accept(FetchResponseData reply) {
        Errors error = Errors.forCode(reply.errorCode());
        if (error != Errors.NONE) {
            retry("it answers " + error);
            return;
        }
        fetching = false;
        failedLinks = 0;
        subscription.accepted(reply.sessionId());
        boolean overRate = false;
        for (FetchResponseData.FetchableTopicResponse topic : reply.responses()) {
            for (FetchResponseData.PartitionData answer : topic.partitions()) {
                Following following = subscription.answered(topic.topicId(), answer.partitionIndex());
                if (following != null) {
                    overRate |= throttle.count(following, answer);
                    act(following, following.accept(answer));
                }
            }
        }
        if (overRate) {
            replicas.keySet().stream().filter(throttle::withholds).forEach(subscription::remove);
        }
        fetch();
    }

    private void act(Following following, Following.Outcome outcome) {
        if (outcome instanceof Following.Outcome.Errand errand) {
            subscription.remove(following);
            away.put(following, () -> {});
            ioThreads.execute(following.partition().log().dir(), () -> run(following, errand));
        } else if (outcome instanceof Following.Outcome.Failed failed) {
            subscription.remove(following);
            pause(following, failed.error());
        } else {
            replicas.put(following, 0);
        }
    }

    private void run(Following following, Following.Outcome.Errand errand) {
        Errors error = Errors.UNKNOWN_SERVER_ERROR;
        try {
            error = errand.work().get();
        } finally {
            Errors result = error;
            loop.execute(() -> {
                requireNonNull(away.remove(following)).run();
                if (result == Errors.NONE) {
                    resume(following);
                } else {
                    pause(following, result);
                }
            });
        }
    }

    private void pause(Following following, Errors error) {
        Integer failed = replicas.computeIfPresent(following, (same, before) -> before + 1);
        if (failed == null) {
            return;
        }
        long pauseMs =
                PASSING.contains(error) ? pauseAfter(failed - 1) : settings().backoffMs();
        if (pauseMs == settings().backoffMs()) {
            failures.log(
                    "Cannot copy {} from broker {}, and trying again: {}",
                    following.partition().id().topicPartition(),
                    leaderId,
                    BrokerDenial.explain(error));
        }
        loop.after(pauseMs, () -> resume(following));
    }

    private long pauseAfter(int earlierFailures) {
        return Math.min(settings().backoffMs(), FIRST_PAUSE_MS << Math.min(earlierFailures, Integer.SIZE));
    }

    private ReplicaConfig.Following settings() {
        return config.current().replica().following();
    }
}
