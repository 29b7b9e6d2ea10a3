package io.klamm.doctor.rules;

import io.klamm.core.tags.Vitals;
import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Greeting;
import java.time.Duration;
import java.time.Instant;

/** The certificates of every listener, also of those that this client does not use. */
final class CertificateRules {
    private static final Duration NOTICE = Duration.ofDays(30);

    private CertificateRules() {}

    static void judge(Facts facts, Verdict verdict) {
        facts.unreachable()
                .keySet()
                .forEach(id -> verdict.cannotTell("broker " + id + " could not be asked for its certificates"));
        facts.greetings()
                .forEach((id, greeting) -> greeting.vitals()
                        .ifPresentOrElse(
                                vitals -> vitals.certificates()
                                        .forEach(certificate -> judge(id, certificate, vitals.wallMs(), verdict)),
                                () -> verdict.cannotTell(
                                        greeting.describesCluster()
                                                ? "broker " + id + " does not tell of its certificates"
                                                : Greeting.clusterDenied().why())));
    }

    private static void judge(int brokerId, Vitals.Expiry certificate, long wallMs, Verdict verdict) {
        Duration left = Duration.ofMillis(certificate.endMs() - wallMs);
        String name = "The certificate " + UserText.quote(certificate.subject()) + " of listener "
                + certificate.listener() + " on broker " + brokerId;
        String why = "It is valid until " + Instant.ofEpochMilli(certificate.endMs())
                + ", after which nobody can open a connection there.";
        String remedy =
                "Put a new one in that listener's key store. The broker takes it up within a minute, with no restart.";
        if (left.isNegative()) {
            verdict.critical(name + " has expired", why, remedy);
        } else if (left.compareTo(NOTICE) <= 0) {
            verdict.warn(name + " expires in " + Words.span(left), why, remedy);
        }
    }
}
