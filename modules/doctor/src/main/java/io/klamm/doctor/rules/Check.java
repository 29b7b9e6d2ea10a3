package io.klamm.doctor.rules;

import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Facts.Subject;
import java.util.List;

/** Every check: its name, the facts that it rests on, and its rule, which is a pure function of them. */
@SuppressWarnings("ImmutableEnumChecker") // Each rule is a static method.
enum Check {
    ADDRESSES("addresses", AddressRules::judge, Subject.GREETINGS),
    OFFLINE("offline", ReplicaRules::offline, Subject.TOPICS),
    UNDER_REPLICATED("under-replicated", ReplicaRules::underReplicated, Subject.TOPICS),
    MIN_ISR("min-isr", ReplicaRules::minIsr, Subject.TOPICS, Subject.TOPIC_CONFIGS),
    LEADER_SKEW("leader-skew", LeaderRules::judge, Subject.TOPICS),
    SETTINGS("settings", SettingRules::differences, Subject.BROKER_CONFIGS),
    DISKS("disks", DiskRules::judge, Subject.LOG_DIRS),
    THROTTLES(
            "throttles",
            SettingRules::throttles,
            Subject.TOPICS,
            Subject.TOPIC_CONFIGS,
            Subject.BROKER_CONFIGS,
            Subject.REASSIGNMENTS),
    TRANSACTIONS("transactions", TransactionRules::judge, Subject.TOPICS, Subject.TRANSACTIONS),
    REBALANCES("rebalances", GroupRules::rebalances, Subject.GROUPS),
    LAG("lag", GroupRules::lag, Subject.TOPICS, Subject.GROUPS, Subject.BACKLOGS),
    CERTIFICATES("certificates", CertificateRules::judge, Subject.GREETINGS);

    /** It does no I/O and reads no clock. */
    interface Rule {
        void judge(Facts facts, Verdict verdict);
    }

    final String label;

    private final Rule rule;
    private final List<Subject> subjects;

    Check(String label, Rule rule, Subject... subjects) {
        this.label = label;
        this.rule = rule;
        this.subjects = List.of(subjects);
    }

    Verdict judge(Facts facts, String connection) {
        Verdict verdict = new Verdict(label, connection);
        subjects.forEach(subject -> facts.gaps().get(subject).forEach(verdict::cannotTell));
        rule.judge(facts, verdict);
        return verdict;
    }
}
