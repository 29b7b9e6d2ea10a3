package io.klamm.group.classic;

import com.google.common.collect.ImmutableMap;
import io.klamm.group.state.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.utils.Bytes;

/** The protocols that a member can follow, its favourite first, each with the member's metadata for it. */
public record Protocols(ImmutableMap<String, Bytes> metadataByName) {
    private static final int OVERHEAD_BYTES = 150;

    /** Of two with one name, the first counts. The arrays were copied out of the frame when it was parsed. */
    public static Protocols of(Iterable<JoinGroupRequestProtocol> offered) {
        Map<String, Bytes> byName = new LinkedHashMap<>();
        offered.forEach(protocol -> byName.putIfAbsent(protocol.name(), Bytes.wrap(protocol.metadata())));
        return new Protocols(ImmutableMap.copyOf(byName));
    }

    static Protocols only(String name, Bytes metadata) {
        return new Protocols(ImmutableMap.of(name, metadata));
    }

    List<String> names() {
        return metadataByName.keySet().asList();
    }

    boolean has(String name) {
        return metadataByName.containsKey(name);
    }

    Bytes metadata(String name) {
        return Objects.requireNonNull(metadataByName.get(name), "Each member has its group's protocol");
    }

    /** Unlike {@code equals}, this heeds the order, which is the member's vote. */
    boolean sameAs(Protocols other) {
        return equals(other) && names().equals(other.names());
    }

    public long sizeBytes() {
        long sizeBytes = 0;
        for (Map.Entry<String, Bytes> protocol : metadataByName.entrySet()) {
            sizeBytes += OVERHEAD_BYTES
                    + MemoryBudget.sizeOf(protocol.getKey())
                    + protocol.getValue().get().length;
        }
        return sizeBytes;
    }
}
