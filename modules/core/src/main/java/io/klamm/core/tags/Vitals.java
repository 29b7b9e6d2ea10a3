package io.klamm.core.tags;

import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.message.DescribeClusterResponseData;

/**
 * What a broker says of itself, as the {@link KlammTag} of DescribeCluster, to a client that may describe the cluster.
 *
 * <pre>
 * int32 id | int64 time | int32 count | count * (utf listener | utf subject | int64 end)
 * </pre>
 *
 * @param certificates all that its listeners present, with their chains
 */
public record Vitals(int brokerId, long wallMs, List<Expiry> certificates) {
    /** When a listener's certificate ends. */
    public record Expiry(String listener, String subject, long endMs) {}

    public void addTo(DescribeClusterResponseData reply) {
        KlammTag.write(reply, out -> {
            out.writeInt(brokerId);
            out.writeLong(wallMs);
            out.writeInt(certificates.size());
            for (Expiry certificate : certificates) {
                out.writeUTF(certificate.listener());
                out.writeUTF(certificate.subject());
                out.writeLong(certificate.endMs());
            }
        });
    }

    public static Optional<Vitals> in(DescribeClusterResponseData reply) {
        return KlammTag.read(reply, in -> new Vitals(in.readInt(), in.readLong(), certificates(in)));
    }

    private static List<Expiry> certificates(DataInput in) throws IOException {
        List<Expiry> certificates = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            certificates.add(new Expiry(in.readUTF(), in.readUTF(), in.readLong()));
        }
        return certificates;
    }
}
