package io.klamm.doctor.rules;

import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Greeting;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;

/** Whether each broker is where it says that it is. */
final class AddressRules {
    private AddressRules() {}

    static void judge(Facts facts, Verdict verdict) {
        facts.layout().brokers().forEach((id, broker) -> {
            String advertises = "Broker " + id + " advertises " + Wire.address(broker);
            String advise = "Set advertised.listeners of broker " + id
                    + " to an address at which clients reach it, and restart it.";
            Unanswered failure = facts.unreachable().get(id);
            Greeting greeting = facts.greetings().get(id);
            if (failure != null && failure.kind() == Unanswered.Kind.LOGIN_REFUSED) {
                verdict.critical(
                        "Broker " + id + " refuses a login that another broker takes",
                        Words.sentence(failure.why()),
                        "Give its listener the same SASL mechanisms and users as the others have.");
            } else if (failure != null) {
                verdict.critical(
                        advertises + ", which this client cannot reach",
                        Words.sentence(failure.why())
                                + " Clients use the bootstrap address only to learn the advertised ones,"
                                + " so from here they cannot use this broker's partitions and groups.",
                        advise
                                + " If the address is right, see whether the broker runs, and whether a firewall or a port mapping is in the way.");
            } else if (greeting != null
                    && !greeting.clusterId().equals(facts.layout().clusterId())) {
                verdict.critical(
                        advertises + ", where another cluster answers",
                        "The broker there belongs to cluster " + UserText.quote(greeting.clusterId()) + ".",
                        advise);
            } else if (greeting != null) {
                greeting.vitals()
                        .filter(vitals -> vitals.brokerId() != id)
                        .ifPresent(vitals -> verdict.critical(
                                advertises + ", where broker " + vitals.brokerId() + " answers",
                                "Requests for the partitions of broker " + id
                                        + " go to a broker that does not lead them.",
                                advise));
            }
        });
    }
}
