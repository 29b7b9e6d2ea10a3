package io.klamm.replica.fetch;

import io.klamm.replica.partition.TopicRef;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchRequestData.ForgottenTopic;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that a client reads (KIP-227). A request without a session gets one that ends with it.
 *
 * <p>A cursor that has reached the end watches its partition, and no request looks at it again until that changes; so a
 * fetch costs what has happened, not what is subscribed. One request at a time owns a session, but for {@link #wake}.
 */
final class FetchSession {
    /** The id of a session that is not kept. */
    static final int NO_ID = 0;

    private static final short FIRST_WITH_TOPIC_IDS = 13;

    final boolean byTopicId;
    final boolean ofFollower;
    final KafkaPrincipal owner;
    private final Map<Cursor.Key, Cursor> cursors = new HashMap<>();
    private final Set<Cursor> due = new LinkedHashSet<>();
    private final Queue<Cursor> woken = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Runnable> onWake = new AtomicReference<>();

    /** {@link FetchSessions} sets it before the first request runs. */
    int id = NO_ID;

    FetchSession(Reader reader) {
        byTopicId = namesTopicsById(reader.version());
        ofFollower = reader.isFollower();
        owner = reader.principal();
    }

    static boolean namesTopicsById(short version) {
        return version >= FIRST_WITH_TOPIC_IDS;
    }

    int size() {
        return cursors.size();
    }

    /** Adds, moves and forgets partitions. One that is named twice is read once. */
    void update(FetchRequestData request) {
        for (FetchTopic topic : request.topics()) {
            TopicRef name = new TopicRef(topic.topic(), topic.topicId(), byTopicId);
            for (FetchPartition wanted : topic.partitions()) {
                Cursor cursor =
                        cursors.computeIfAbsent(new Cursor.Key(name, wanted.partition()), key -> new Cursor(key, this));
                cursor.moveTo(wanted);
                due.add(cursor);
            }
        }
        for (ForgottenTopic topic : request.forgottenTopicsData()) {
            TopicRef name = new TopicRef(topic.topic(), topic.topicId(), byTopicId);
            for (int index : topic.partitions()) {
                Cursor cursor = cursors.remove(new Cursor.Key(name, index));
                if (cursor != null) {
                    cursor.forgotten = true;
                    cursor.unwatch();
                    due.remove(cursor);
                }
            }
        }
    }

    /** Moves the cursors that need a look to {@code into}, those that have waited longest first. */
    void takeDue(Collection<Cursor> into) {
        for (Cursor cursor = woken.poll(); cursor != null; cursor = woken.poll()) {
            if (!cursor.forgotten) {
                due.add(cursor);
            }
        }
        into.addAll(due);
        due.clear();
    }

    /** Makes the next request look at {@code cursor}, after those that are due already. */
    void keepDue(Cursor cursor) {
        due.add(cursor);
    }

    /** Runs {@code action} once, as soon as a cursor is woken; null cancels that. */
    void onWake(@Nullable Runnable action) {
        onWake.set(action);
        if (!woken.isEmpty()) {
            runOnWake();
        }
    }

    /** Any thread may call it. */
    void wake(Cursor cursor) {
        woken.add(cursor);
        runOnWake();
    }

    private void runOnWake() {
        Runnable action = onWake.getAndSet(null);
        if (action != null) {
            action.run();
        }
    }

    void close() {
        cursors.values().forEach(Cursor::unwatch);
    }
}
