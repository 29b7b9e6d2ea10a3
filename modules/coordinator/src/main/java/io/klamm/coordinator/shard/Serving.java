package io.klamm.coordinator.shard;

import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Coordinator.Operation;
import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Staging;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.time.Scheduler.Cancellable;
import io.klamm.replica.LeaderLog;
import io.klamm.replica.LeaderLog.Appended;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * A loaded state at work. The state runs ahead of the watermark, so every answer, also to a mere read, is held until
 * all that was written before it is committed. The shard's thread owns it.
 */
final class Serving<S extends StateMachine<R>, R> implements Turn<R> {
    /** A batch on its way to the replicas, and the answers that wait for it. */
    private record Uncommitted(CompletableFuture<Errors> outcome, List<Runnable> deliveries) {}

    private record Setting(long atMs, Cancellable timer) {}

    private final Set<Call<?>> openCalls = new HashSet<>();
    private final List<Runnable> answeredThisTurn = new ArrayList<>();
    private final Deque<Uncommitted> uncommitted = new ArrayDeque<>();
    private final IdentityHashMap<Alarm<R>, Setting> alarms = new IdentityHashMap<>();
    private final Blueprint<S, R> blueprint;
    private final S state;
    private final OpenTransactions<R> transactions;
    private final LeaderLog log;
    private final BatchWriter<R> writer;
    private final Executor thread;
    private final Consumer<Errors> onCommitFailure;
    private boolean ended;
    private int heldAnswers;
    private long nowMs;
    private long wallMs;

    Serving(
            Blueprint<S, R> blueprint,
            S state,
            OpenTransactions<R> transactions,
            LeaderLog log,
            Executor thread,
            Consumer<Errors> onCommitFailure) {
        this.blueprint = blueprint;
        this.state = state;
        this.transactions = transactions;
        this.log = log;
        this.writer = new BatchWriter<>(blueprint.settings(), blueprint.codec(), log);
        this.thread = thread;
        this.onCommitFailure = onCommitFailure;
    }

    void begin() {
        takeTurn(state::loaded);
    }

    <T> void run(CompletableFuture<T> result, Function<Errors, T> refusal, Operation<S, R, T> operation) {
        Call<T> call = new Call<>(result, refusal);
        if (heldAnswers >= Shard.MAX_WAITING) {
            call.refuse(Errors.COORDINATOR_NOT_AVAILABLE);
            return;
        }
        openCalls.add(call);
        takeTurn(turn -> operation.run(state, turn, call));
    }

    /** Nothing runs on the state afterwards: late timers and commits find nothing to act on. */
    void end(Errors refusal) {
        ended = true;
        alarms.values().forEach(setting -> setting.timer().cancel());
        alarms.clear();
        uncommitted.clear();
        openCalls.forEach(call -> call.refuse(refusal));
        openCalls.clear();
        state.close();
    }

    private void takeTurn(Consumer<Turn<R>> work) {
        nowMs = blueprint.clock().elapsedMs();
        wallMs = blueprint.clock().wallMs();
        work.accept(this);
        if (uncommitted.isEmpty()) {
            answeredThisTurn.forEach(Runnable::run);
        } else {
            uncommitted.getLast().deliveries().addAll(answeredThisTurn);
            heldAnswers += answeredThisTurn.size();
        }
        answeredThisTurn.clear();
    }

    @Override
    public long nowMs() {
        return nowMs;
    }

    @Override
    public long wallMs() {
        return wallMs;
    }

    @Override
    public Errors write(List<R> records) {
        return write(records, true);
    }

    @Override
    public Errors writeUnreplicated(List<R> records) {
        return write(records, false);
    }

    private Errors write(List<R> records, boolean acksAll) {
        if (records.isEmpty()) {
            return Errors.NONE;
        }
        SimpleRecord[] encoded = writer.encode(records, wallMs);
        if (encoded == null) {
            return Errors.MESSAGE_TOO_LARGE;
        }
        Appended appended = writer.append(encoded, acksAll);
        if (appended.error() == Errors.NONE) {
            for (int i = 0; i < encoded.length; i++) {
                transactions.apply(encoded[i].key(), appended.baseOffset() + i, records.get(i));
            }
            awaitCommit(appended);
        }
        return appended.error();
    }

    @Override
    public Staging stage(long producerId, short producerEpoch, List<R> records) {
        SimpleRecord[] encoded = writer.encode(records, wallMs);
        if (encoded == null || records.isEmpty()) {
            return new Staging(encoded == null ? Errors.MESSAGE_TOO_LARGE : Errors.NONE, null);
        }
        Appended appended = writer.appendInTransaction(producerId, producerEpoch, encoded);
        if (appended.error() == Errors.NONE) {
            for (int i = 0; i < encoded.length; i++) {
                transactions.stage(producerId, encoded[i].key(), appended.baseOffset() + i, records.get(i));
            }
            awaitCommit(appended);
        }
        return new Staging(appended.error(), appended.confirm());
    }

    /** Call it within a turn. */
    Errors endTransaction(TxnMarker marker) {
        Appended appended = log.appendMarker(marker, blueprint.settings().commitTimeoutMs());
        if (appended.error() == Errors.NONE) {
            awaitCommit(appended);
            state.ended(transactions.end(marker.producerId(), marker.commit()), this);
        }
        return appended.error();
    }

    @Override
    public int epoch() {
        return log.leaderEpoch();
    }

    @Override
    public void afterCommit(Runnable action) {
        answeredThisTurn.add(action);
    }

    @Override
    public Consumer<Alarm<R>> mailbox() {
        return alarm -> thread.execute(() -> {
            if (!ended) {
                takeTurn(alarm::ring);
            }
        });
    }

    private void awaitCommit(Appended appended) {
        CompletableFuture<Errors> outcome = appended.committed()
                .exceptionally(failure -> Errors.UNKNOWN_SERVER_ERROR)
                .toCompletableFuture();
        // A lone replica has committed by now, which saves a trip through the queue.
        if (outcome.getNow(null) != Errors.NONE) {
            uncommitted.add(new Uncommitted(outcome, new ArrayList<>()));
            outcome.minimalCompletionStage().thenRunAsync(this::deliverCommitted, thread);
        }
    }

    private void deliverCommitted() {
        while (!uncommitted.isEmpty() && uncommitted.getFirst().outcome().isDone()) {
            Uncommitted batch = uncommitted.removeFirst();
            Errors error = batch.outcome().join();
            if (error != Errors.NONE) {
                onCommitFailure.accept(error);
                return;
            }
            heldAnswers -= batch.deliveries().size();
            batch.deliveries().forEach(Runnable::run);
        }
    }

    @Override
    public void wakeBy(Alarm<R> alarm, long atMs) {
        Setting sooner = alarms.get(alarm);
        if (sooner == null || sooner.atMs() > atMs) {
            cancel(alarm);
            Cancellable timer = blueprint.scheduler().at(atMs, () -> thread.execute(() -> ring(alarm, atMs)));
            alarms.put(alarm, new Setting(atMs, timer));
        }
    }

    private void ring(Alarm<R> alarm, long atMs) {
        Setting setting = alarms.get(alarm);
        // A timer that is cancelled after it has fired still gets here.
        if (setting != null && setting.atMs() == atMs) {
            cancel(alarm);
            takeTurn(alarm::ring);
        }
    }

    @Override
    public void cancel(Alarm<R> alarm) {
        Setting setting = alarms.remove(alarm);
        if (setting != null) {
            setting.timer().cancel();
        }
    }

    private final class Call<T> implements Reply<T> {
        private final CompletableFuture<T> result;
        private final Function<Errors, T> refusal;

        Call(CompletableFuture<T> result, Function<Errors, T> refusal) {
            this.result = result;
            this.refusal = refusal;
        }

        @Override
        public void send(T answer) {
            answeredThisTurn.add(() -> {
                openCalls.remove(this);
                result.complete(answer);
            });
        }

        void refuse(Errors error) {
            result.complete(refusal.apply(error));
        }
    }
}
