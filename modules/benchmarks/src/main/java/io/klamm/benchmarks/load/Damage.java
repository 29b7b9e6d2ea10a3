package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;

/** Damaged batches, which a broker must refuse, so that it cannot win by skipping validation. */
public final class Damage {
    private static final int RECORDS = 100;
    private static final Set<Errors> REFUSALS =
            Set.of(Errors.CORRUPT_MESSAGE, Errors.INVALID_RECORD, Errors.UNKNOWN_SERVER_ERROR);

    private Damage() {}

    public static void requireRefused(Client client, String topic) throws IOException {
        Leaders leaders = Leaders.of(client, topic);
        long[] before = leaders.endOffsets(client);
        for (boolean lz4 : List.of(false, true)) {
            byte[] sound = Batches.of(new Batches.Kind(RECORDS, lz4)).get(0);

            byte[] wrongChecksum = sound.clone();
            ByteBuffer.wrap(wrongChecksum).putInt(Batches.CRC, ~Batches.stampAnonymously(wrongChecksum));
            send(client, leaders, wrongChecksum, "a wrong checksum");

            byte[] wrongCount = sound.clone();
            ByteBuffer.wrap(wrongCount).putInt(Batches.COUNT, RECORDS + 1).putInt(Batches.LAST_DELTA, RECORDS);
            Batches.stampAnonymously(wrongCount);
            send(client, leaders, wrongCount, "fewer records than it declares");
        }
        checkState(Arrays.equals(before, leaders.endOffsets(client)), "A refused batch was appended");
    }

    private static void send(Client client, Leaders leaders, byte[] batch, String damage) throws IOException {
        Connection link = client.to(leaders.ports().get(0));
        Errors answer = Errors.forCode(
                ProduceCall.once(link, leaders.topic(), List.of(0), batch, (partition, error, offset) -> {}));
        checkState(REFUSALS.contains(answer), "A batch with %s got %s", damage, answer);
    }
}
