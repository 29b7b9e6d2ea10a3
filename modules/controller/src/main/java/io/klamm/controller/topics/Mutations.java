package io.klamm.controller.topics;

import io.klamm.core.api.Caller;
import io.klamm.core.quota.Meter;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Refusal;
import org.apache.kafka.common.protocol.Errors;

/** Counts the partitions that a request makes or deletes against its sender's {@code controller_mutation_rate}. */
final class Mutations {
    private Mutations() {}

    /** Call it once the change has passed every other check. Throws {@link Refusal} if the sender is over its quota. */
    static void count(Meter meter, String topic, int partitions) {
        if (!meter.tryMutate(topic, partitions)) {
            throw new Refusal(
                    Errors.THROTTLING_QUOTA_EXCEEDED,
                    "The client has used up its controller_mutation_rate; try again after the throttle time.");
        }
    }

    static AdminWriter.Change<Creations.Created> counted(
            Meter meter, String topic, AdminWriter.Change<Creations.Created> creation) {
        count(meter, topic, creation.result().assignment().size());
        return creation;
    }

    /** A dry run changes nothing, and is free. */
    static Meter meterOf(Caller caller, boolean dryRun) {
        return dryRun ? Meter.FREE : caller.meter();
    }
}
