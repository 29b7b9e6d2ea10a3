package io.klamm.doctor.rules;

import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.StrayTransaction;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/** Transactions that nothing will end. Aborting a live one tears it apart, so a doubt is never a finding. */
final class TransactionRules {
    private TransactionRules() {}

    static void judge(Facts facts, Verdict verdict) {
        Optional<Long> longestMs =
                facts.brokerSetting("transaction.max.timeout.ms").map(Long::parseLong);
        for (StrayTransaction stray : facts.strays()) {
            long idleMs = facts.wallMs() - stray.lastWriteMs();
            TopicPartition partition = stray.partition();
            if (stray.transactionalId() == null
                    && facts.mayHaveAuthorizer()
                    && longestMs.filter(limit -> idleMs > limit).isEmpty()) {
                verdict.cannotTell("some open transactions may belong to ids that this user may not describe");
                continue;
            }
            verdict.critical(
                    "A transaction hangs in " + partition + " at offset " + stray.startOffset(),
                    "Producer " + stray.producerId()
                            + (stray.transactionalId() == null
                                    ? ""
                                    : " (" + UserText.quote(stray.transactionalId()) + ")")
                            + " has it open, and no coordinator knows of that, so no time-out will end it."
                            + " Consumers with read_committed, and compaction, stop at that offset.",
                    "Abort it.",
                    verdict.command(
                            "kafka-transactions",
                            "abort",
                            "--topic",
                            partition.topic(),
                            "--partition",
                            partition.partition(),
                            "--start-offset",
                            stray.startOffset()));
        }
    }
}
