package io.klamm.tools.frame;

import io.klamm.doctor.facts.Greeting;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.wire.Resolver;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Finds out why a client has run out of time, since it does not say which address failed it. */
final class Timeouts {
    /** Each broker gets a third of it. */
    private static final Duration LIMIT = Duration.ofSeconds(6);

    private Timeouts() {}

    /** The sentence for a failure that is a time-out, or that is caused by one. */
    static String explain(Throwable failure, String bootstrap, Map<String, Object> settings) {
        List<String> silent = new ArrayList<>();
        String finding = "answers, but a request ran out of time";
        try (Wire wire = new Wire(settings, Resolver.DNS)) {
            Layout layout = Layout.read(wire.round(LIMIT), List.of());
            Greeting.read(wire, layout, missed -> {
                if (missed.kind() == Unanswered.Kind.UNREACHABLE) {
                    silent.add(missed.why());
                }
            });
        } catch (Unanswered | KafkaException | UncheckedIOException unanswered) {
            finding =
                    "did not answer in time, so check that it is a broker's address, and the client's security settings";
        }
        if (!silent.isEmpty()) {
            finding = "advertises what this client cannot reach (" + String.join("; ", silent) + ")";
        } else if (!(failure instanceof TimeoutException)) {
            return Failures.reason(failure);
        }
        return "The cluster at " + bootstrap + " " + finding + ": " + Failures.reason(failure);
    }
}
