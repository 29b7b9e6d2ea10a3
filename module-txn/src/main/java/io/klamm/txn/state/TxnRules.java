package io.klamm.txn.state;

import static java.util.Objects.requireNonNull;

import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * How requests move a transactional id from phase to phase. It does no I/O.
 *
 * <pre>
 * EMPTY or COMPLETE_x --a partition joins--> ONGOING --EndTxn, a time-out or a new producer--> PREPARE_x
 * PREPARE_x --every marker is committed--> COMPLETE_x
 * </pre>
 *
 * @param freshIds gives a producer id that nobody has had, unless none is at hand just now
 */
public record TxnRules(Supplier<OptionalLong> freshIds, long wallMs) {
    private static final Step BUSY = Step.refused(Errors.CONCURRENT_TRANSACTIONS);
    private static final Step FENCED = Step.refused(Errors.PRODUCER_FENCED);

    /** A new producer sends {@link Producer#NONE}; one that wants a new epoch sends its present one (KIP-360). */
    public Step init(@Nullable Txn txn, Producer sender, int timeoutMs) {
        if (txn == null) {
            return withFreshId(id -> Step.to(Txn.fresh(new Producer(id, (short) 0), sender, timeoutMs, wallMs)));
        }
        boolean known = !sender.equals(Producer.NONE);
        boolean again = known && sender.equals(txn.former());
        if (known && !again && !sender.equals(txn.producer())) {
            return FENCED;
        }
        if (txn.phase().isEnding()) {
            return BUSY;
        }
        if (txn.phase() == Phase.ONGOING) {
            return new Step(
                    Errors.CONCURRENT_TRANSACTIONS,
                    Producer.NONE,
                    txn.ending(false, wallMs).fencing(sender, Txn.NO_ID));
        }
        if (again && txn.producer().epoch() < Short.MAX_VALUE) {
            return txn.timeoutMs() == timeoutMs && txn.phase() == Phase.EMPTY
                    ? Step.unchanged(txn.producer())
                    : Step.to(Txn.fresh(txn.producer(), sender, timeoutMs, wallMs));
        }
        return txn.producer().isLast()
                ? withFreshId(id -> Step.to(Txn.fresh(new Producer(id, (short) 0), sender, timeoutMs, wallMs)))
                : Step.to(Txn.fresh(txn.producer().bumped(), sender, timeoutMs, wallMs));
    }

    public Step add(@Nullable Txn txn, Producer sender, Set<TopicPartition> partitions) {
        Step objection = objection(txn, sender);
        if (txn == null || objection != null) {
            return requireNonNull(objection);
        }
        return txn.partitions().containsAll(partitions)
                ? Step.unchanged(sender)
                : Step.to(txn.adding(partitions, wallMs));
    }

    /** Whether the sender may write to {@code partition}. */
    public static Errors verify(@Nullable Txn txn, Producer sender, TopicPartition partition) {
        Step objection = objection(txn, sender);
        if (txn == null || objection != null) {
            return requireNonNull(objection).error();
        }
        return txn.partitions().contains(partition) ? Errors.NONE : Errors.TRANSACTION_ABORTABLE;
    }

    /** The protocol before KIP-890, in which a late copy of this request cannot be told from the next one. */
    public Step endInEpoch(@Nullable Txn txn, Producer sender, boolean commit) {
        Step stranger = stranger(txn, sender);
        if (txn == null || stranger != null) {
            return requireNonNull(stranger);
        }
        return txn.phase() == Phase.ONGOING
                ? Step.to(txn.ending(commit, wallMs))
                : repeated(txn, commit, Errors.INVALID_TXN_STATE);
    }

    /** Each end takes the producer to its next epoch (KIP-890). */
    public Step endEpoch(@Nullable Txn txn, Producer sender, boolean commit) {
        if (txn != null && sender.id() >= 0 && sender.equals(txn.former())) {
            // A transaction that has timed out is aborted already, and its producer has been fenced.
            return txn.successor().epoch() == Short.MAX_VALUE
                    ? FENCED
                    : repeated(txn, commit, commit ? Errors.PRODUCER_FENCED : Errors.INVALID_TXN_STATE);
        }
        Step objection = objection(txn, sender);
        if (txn == null || objection != null) {
            return requireNonNull(objection);
        }
        // A producer that does not know whether its first write arrived must still be able to abort.
        if (txn.phase() != Phase.ONGOING && commit) {
            return Step.refused(Errors.INVALID_TXN_STATE);
        }
        Txn ending = txn.ending(commit, wallMs);
        return sender.isLast()
                ? withFreshId(id -> Step.to(ending.fencing(sender, id)))
                : Step.to(ending.fencing(sender, Txn.NO_ID));
    }

    /** Its producer may come back with InitProducerId or an abort (KIP-588). */
    public Txn timeOut(Txn txn) {
        return txn.ending(false, wallMs).fencing(txn.producer(), Txn.NO_ID);
    }

    private static Step repeated(Txn txn, boolean commit, Errors otherwise) {
        if (commit ? !txn.phase().commits() : !txn.phase().aborts()) {
            return Step.refused(otherwise);
        }
        return txn.phase().isEnding() ? BUSY : Step.unchanged(txn.producer());
    }

    private static @Nullable Step objection(@Nullable Txn txn, Producer sender) {
        Step stranger = stranger(txn, sender);
        return stranger == null && txn != null && txn.phase().isEnding() ? BUSY : stranger;
    }

    private static @Nullable Step stranger(@Nullable Txn txn, Producer sender) {
        if (txn != null && txn.phase().isEnding() && sender.equals(txn.successor())) {
            return null;
        }
        if (txn == null
                || (sender.id() != txn.producer().id()
                        && (sender.id() < 0 || sender.id() != txn.former().id()))) {
            return Step.refused(Errors.INVALID_PRODUCER_ID_MAPPING);
        }
        return sender.equals(txn.producer()) && sender.epoch() < Short.MAX_VALUE ? null : FENCED;
    }

    private Step withFreshId(LongFunction<Step> step) {
        OptionalLong id = freshIds.get();
        return id.isPresent() ? step.apply(id.getAsLong()) : Step.refused(Errors.COORDINATOR_LOAD_IN_PROGRESS);
    }
}
