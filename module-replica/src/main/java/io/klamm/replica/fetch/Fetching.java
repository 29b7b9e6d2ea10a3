package io.klamm.replica.fetch;

import io.klamm.core.api.Caller;
import io.klamm.core.quota.ThreadTime;
import io.klamm.core.time.IoThreads;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.jspecify.annotations.Nullable;

/**
 * One Fetch request: it reads what is due, and parks until partitions change, enough has come or its time is up. Its
 * event loop owns it, except while {@code away}, when a thread of a log dir makes a read that would block.
 */
final class Fetching {
    /** A request that names this many topics and partitions holds memory that others may be waiting for. */
    private static final int WIDE_REQUEST = 100;

    private static final int LONGEST_WIDE_WAIT_MS = 10_000;

    private final Caller caller;
    private final FetchSession session;
    private final FetchReply reply;
    private final FetchSessions sessions;
    private final IoThreads ioThreads;
    private final boolean incremental;
    private final int maxWaitMs;
    private final CompletableFuture<FetchResponseData> result = new CompletableFuture<>();

    /** The cursors of this round; those before {@code next} have been read. */
    private final List<Cursor> round = new ArrayList<>();

    private int next;
    private boolean away;
    private boolean outOfTime;
    private boolean parked;
    private @Nullable Future<?> deadline;

    Fetching(
            Caller caller,
            FetchRequestData request,
            FetchSession session,
            FetchReply reply,
            FetchSessions sessions,
            IoThreads ioThreads) {
        this.caller = caller;
        this.session = session;
        this.reply = reply;
        this.sessions = sessions;
        this.ioThreads = ioThreads;
        incremental = FetchSessions.isIncremental(request);
        int named = request.topics().size() + request.forgottenTopicsData().size();
        for (FetchTopic topic : request.topics()) {
            named += topic.partitions().size();
        }
        maxWaitMs = named > WIDE_REQUEST ? Math.min(request.maxWaitMs(), LONGEST_WIDE_WAIT_MS) : request.maxWaitMs();
        // An incremental fetch of nothing waits all the same, or its client would spin.
        outOfTime = maxWaitMs <= 0 || (!incremental && session.size() == 0);
    }

    CompletionStage<FetchResponseData> start() {
        guarded(this::startRound);
        if (!result.isDone() && !outOfTime) {
            parked = true;
            sessions.waits.parked.increment();
            deadline = caller.after(maxWaitMs, this::expire);
            caller.onDisconnect(this::timeUp);
            if (session.ofFollower) {
                caller.onRequestBehind(this::timeUp);
            }
        }
        return result;
    }

    private void startRound() {
        if (result.isDone() || away) {
            return;
        }
        round.clear();
        next = 0;
        session.takeDue(round);
        Log blocked = read(Blocking.FORBIDDEN);
        if (blocked == null) {
            endRound();
        } else {
            away = true;
            ioThreads.execute(blocked.dir(), this::readAway);
        }
    }

    /** Reads to the end of the round, or else returns the log that would block. Only the first read may. */
    private @Nullable Log read(Blocking first) {
        for (Blocking blocking = first; next < round.size(); next++, blocking = Blocking.FORBIDDEN) {
            Log blocked = reply.read(round.get(next), blocking);
            if (blocked != null) {
                return blocked;
            }
        }
        return null;
    }

    private void readAway() {
        try {
            Log blocked = read(Blocking.ALLOWED);
            if (blocked == null) {
                onLoop(this::endRound);
            } else {
                ioThreads.execute(blocked.dir(), this::readAway);
            }
        } catch (RuntimeException | Error e) {
            onLoop(() -> fail(e));
        }
    }

    private void endRound() {
        away = false;
        if (outOfTime || reply.isReady()) {
            stopWaiting();
            if (deadline != null) {
                reply.dropRevoked();
            }
            FetchResponseData built = reply.build(session, incremental);
            sessions.release(session);
            result.complete(built);
        } else {
            round.forEach(Cursor::watch);
            session.onWake(() -> onLoop(this::startRound));
        }
    }

    private void expire() {
        (session.ofFollower ? sessions.waits.expiredOfFollowers : sessions.waits.expiredOfConsumers).increment();
        timeUp();
    }

    private void timeUp() {
        outOfTime = true;
        guarded(this::startRound);
    }

    private void onLoop(Runnable step) {
        try {
            caller.loop().execute(() -> guarded(step));
        } catch (RejectedExecutionException e) {
            // The broker has stopped. The thread that woke this fetch may be another request's, which must not fail.
            result.completeExceptionally(e);
        }
    }

    private void guarded(Runnable step) {
        try {
            ThreadTime.run(caller.meter(), step);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        stopWaiting();
        reply.discard();
        sessions.release(session);
        result.completeExceptionally(cause);
    }

    private void stopWaiting() {
        session.onWake(null);
        if (parked) {
            parked = false;
            sessions.waits.parked.decrement();
        }
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
