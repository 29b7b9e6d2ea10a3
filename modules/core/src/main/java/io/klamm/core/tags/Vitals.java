package io.klamm.core.tags;

import java.io.DataInput;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.message.DescribeClusterResponseData;

/**
 * What a broker says of itself, as the {@link KlammTag} of DescribeCluster, to a client that may describe the cluster.
 *
 * <pre>
 * int32 id | int64 time | int32 count | count * (utf listener | utf subject | int64 end) | int64 in | int64 out
 * </pre>
 *
 * @param certificates all that its listeners present, with their chains
 * @param bytesIn of records from producers, since the broker started; 0 from one that does not tell
 * @param bytesOut of records to consumers, likewise
 */
public record Vitals(int brokerId, long wallMs, List<Expiry> certificates, long bytesIn, long bytesOut) {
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
            out.writeLong(bytesIn);
            out.writeLong(bytesOut);
        });
    }

    public static Optional<Vitals> in(DescribeClusterResponseData reply) {
        return KlammTag.read(
                reply, in -> new Vitals(in.readInt(), in.readLong(), certificates(in), counter(in), counter(in)));
    }

    private static long counter(DataInput in) throws IOException {
        try {
            return in.readLong();
        } catch (EOFException absent) {
            return 0;
        }
    }

    private static List<Expiry> certificates(DataInput in) throws IOException {
        List<Expiry> certificates = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            certificates.add(new Expiry(in.readUTF(), in.readUTF(), in.readLong()));
        }
        return certificates;
    }
}
