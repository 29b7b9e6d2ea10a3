package io.klamm.benchmarks.loops;

import io.klamm.benchmarks.load.Batches;
import java.nio.ByteBuffer;
import java.util.List;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The race's batches, in direct memory as the broker reads them from a socket. */
@State(Scope.Thread)
public class Produced {
    static final long PRODUCER_ID = 1;

    @Param({"small", "bulk", "lz4"})
    public String workload = "small";

    private List<ByteBuffer> batches = List.of();
    private int turn;

    @Setup
    public void prepare() {
        batches = Batches.of(kind()).stream()
                .map(bytes -> ByteBuffer.allocateDirect(bytes.length).put(bytes).flip())
                .toList();
        batches.forEach(batch -> Batches.stamp(batch, 0, batch.limit(), PRODUCER_ID, (short) 0, 0));
    }

    ByteBuffer next() {
        turn = (turn + 1) % batches.size();
        // An append leaves its offset in the batch, where a producer must send 0.
        return batches.get(turn).rewind().putLong(0, 0);
    }

    private Batches.Kind kind() {
        return switch (workload) {
            case "small" -> Batches.Kind.SINGLE;
            case "bulk" -> Batches.Kind.FULL;
            case "lz4" -> Batches.Kind.FULL_LZ4;
            default ->
                throw new IllegalArgumentException("workload is \"" + workload + "\"; it must be small, bulk or lz4");
        };
    }
}
