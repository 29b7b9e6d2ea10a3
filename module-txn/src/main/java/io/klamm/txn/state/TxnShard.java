package io.klamm.txn.state;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.klamm.config.TxnConfig;
import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.text.UserText;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The transactional ids of one partition of {@code __transaction_state}. It stores what {@link TxnRules} decide, has the
 * markers of decided transactions written, and ends what is overdue. The shard's thread owns it.
 */
public final class TxnShard implements StateMachine<TxnRecord> {
    private static final Logger LOG = LoggerFactory.getLogger(TxnShard.class);
    private static final long RETRY_MS = 200;

    /** After these a producer gives up its transaction, or itself. */
    private static final Set<Errors> FINAL = EnumSet.of(
            Errors.PRODUCER_FENCED,
            Errors.INVALID_PRODUCER_ID_MAPPING,
            Errors.INVALID_TXN_STATE,
            Errors.TRANSACTION_ABORTABLE);

    /** The reply to an end waits this long for the markers, so that the producer's next request seldom meets them. */
    private static final long LONGEST_HOLD_MS = 1_000;

    /** A transaction whose markers are being written. */
    private final class Ending implements Alarm<TxnRecord> {
        final String id;

        @Nullable
        Runnable heldReply;

        boolean marked;

        Ending(String id) {
            this.id = id;
        }

        @Override
        public void ring(Turn<TxnRecord> turn) {
            if (marked && endings.get(id) == this) {
                Txn txn = requireNonNull(byId.get(id));
                if (turn.write(List.of(new TxnRecord(id, txn.completed(turn.wallMs())))) == Errors.NONE) {
                    endings.remove(id);
                    turn.cancel(this);
                } else {
                    turn.wakeBy(this, turn.nowMs() + RETRY_MS);
                }
            }
            if (heldReply != null) {
                heldReply.run();
                heldReply = null;
            }
        }
    }

    private final TxnConfig config;
    private final TxnBudget budget;
    private final MarkerSender markers;
    private final Supplier<OptionalLong> freshIds;
    private final Map<String, Txn> byId = new HashMap<>();

    /** Of the ongoing transactions, in time that never goes back. */
    private final Map<String, Long> deadlinesMs = new HashMap<>();

    private final Map<String, Ending> endings = new HashMap<>();
    private final Alarm<TxnRecord> timeOutSweep = this::abortOverdue;
    private final Alarm<TxnRecord> expirySweep = this::forgetIdle;
    private volatile boolean closed;

    public TxnShard(TxnConfig config, TxnBudget budget, MarkerSender markers, Supplier<OptionalLong> freshIds) {
        this.config = config;
        this.budget = budget;
        this.markers = markers;
        this.freshIds = freshIds;
    }

    public Map<String, Txn> all() {
        return Collections.unmodifiableMap(byId);
    }

    /** Stores the step that {@code rule} finds for the id's present state, and answers with it. */
    public void take(
            String id, BiFunction<TxnRules, @Nullable Txn, Step> rule, Turn<TxnRecord> turn, Reply<Step> reply) {
        Step step = rule.apply(new TxnRules(freshIds, turn.wallMs()), byId.get(id));
        Txn next = step.next();
        Errors error;
        if (next != null) {
            error = store(id, next, turn);
        } else {
            error = step.error() == Errors.NONE || FINAL.contains(step.error()) ? vouchFor(id, turn) : Errors.NONE;
        }
        Ending ending = next == null ? null : endings.get(id);
        if (error != Errors.NONE) {
            reply.send(Step.refused(error));
        } else if (ending == null) {
            reply.send(step);
        } else {
            ending.heldReply = () -> reply.send(step);
            turn.wakeBy(ending, turn.nowMs() + LONGEST_HOLD_MS);
        }
    }

    /** Each partition's error, as it is looked for in the sender's transaction. */
    public Map<TopicPartition, Errors> verify(
            String id, Producer sender, Set<TopicPartition> partitions, Turn<TxnRecord> turn) {
        Map<TopicPartition, Errors> verdicts =
                Maps.toMap(partitions, partition -> TxnRules.verify(byId.get(id), sender, partition));
        Errors error = Collections.disjoint(FINAL, verdicts.values()) ? Errors.NONE : vouchFor(id, turn);
        return error == Errors.NONE ? verdicts : Maps.toMap(partitions, partition -> error);
    }

    @Override
    public void replay(TxnRecord record) {
        Txn value = record.value();
        Txn before = value == null ? byId.remove(record.transactionalId()) : byId.put(record.transactionalId(), value);
        budget.replace(record.transactionalId(), before, value);
    }

    @Override
    public void loaded(Turn<TxnRecord> turn) {
        byId.forEach((id, txn) -> follow(id, txn, turn));
        turn.wakeBy(expirySweep, turn.nowMs() + config.expiryCheckIntervalMs());
    }

    @Override
    public void close() {
        closed = true;
        byId.forEach((id, txn) -> budget.replace(id, txn, null));
    }

    /**
     * A coordinator that has been replaced may not know so, and would judge by an old state. So a final answer waits for
     * that state to be stored once more, which only the true leader can commit.
     */
    private Errors vouchFor(String id, Turn<TxnRecord> turn) {
        Errors error = turn.write(List.of(new TxnRecord(id, byId.get(id))));
        // A state that has outgrown the topic's limit can be stored by no coordinator.
        return error == Errors.MESSAGE_TOO_LARGE ? Errors.NONE : error;
    }

    private Errors store(String id, Txn next, Turn<TxnRecord> turn) {
        if (!budget.admits(id, byId.get(id), next)) {
            return Errors.COORDINATOR_NOT_AVAILABLE;
        }
        Errors error = turn.write(List.of(new TxnRecord(id, next)));
        if (error == Errors.NONE) {
            follow(id, next, turn);
        } else if (error == Errors.MESSAGE_TOO_LARGE) {
            LOG.warn(
                    "The transaction of {} has {} partitions, which exceed max.message.bytes of __transaction_state",
                    UserText.quote(id),
                    next.partitions().size());
            return Errors.UNKNOWN_SERVER_ERROR;
        }
        return error;
    }

    /** Does what a state asks for, whether it has just been stored or loaded. */
    private void follow(String id, Txn txn, Turn<TxnRecord> turn) {
        if (txn.phase() == Phase.ONGOING) {
            long usedMs = Longs.constrainToRange(
                    LongMath.saturatedSubtract(turn.wallMs(), txn.startedMs()), 0, Math.max(0, txn.timeoutMs()));
            deadlinesMs.putIfAbsent(id, turn.nowMs() + txn.timeoutMs() - usedMs);
            turn.wakeBy(timeOutSweep, turn.nowMs() + config.timeOutCheckIntervalMs());
            return;
        }
        deadlinesMs.remove(id);
        if (txn.phase().isEnding()) {
            Ending ending = new Ending(id);
            endings.put(id, ending);
            TxnMarker marker = new TxnMarker(
                    txn.producer().id(), txn.producer().epoch(), txn.phase().commits(), turn.epoch(), txn.newEpoch());
            Consumer<Alarm<TxnRecord>> mailbox = turn.mailbox();
            // No marker may go out for a decision that a new coordinator might not find.
            turn.afterCommit(() -> markers.send(
                    marker,
                    txn.partitions(),
                    () -> !closed,
                    () -> mailbox.accept(later -> {
                        ending.marked = true;
                        ending.ring(later);
                    })));
        }
    }

    /** What cannot be stored is tried again by the next sweep. */
    private void abortOverdue(Turn<TxnRecord> turn) {
        for (String id : List.copyOf(Maps.filterValues(deadlinesMs, deadlineMs -> deadlineMs <= turn.nowMs())
                .keySet())) {
            Txn txn = requireNonNull(byId.get(id));
            if (store(id, new TxnRules(freshIds, turn.wallMs()).timeOut(txn), turn) == Errors.NONE) {
                LOG.info(
                        "The transaction of {} is aborted, since it has been open for its transaction.timeout.ms of {}",
                        UserText.quote(id),
                        txn.timeoutMs());
            }
        }
        if (!deadlinesMs.isEmpty()) {
            turn.wakeBy(timeOutSweep, turn.nowMs() + config.timeOutCheckIntervalMs());
        }
    }

    private void forgetIdle(Turn<TxnRecord> turn) {
        turn.writeInParts(byId.entrySet().stream()
                .filter(entry -> entry.getValue().phase().isIdle()
                        && entry.getValue().updatedMs() <= turn.wallMs() - config.idExpirationMs())
                .map(entry -> new TxnRecord(entry.getKey(), null))
                .toList());
        turn.wakeBy(expirySweep, turn.nowMs() + config.expiryCheckIntervalMs());
    }
}
