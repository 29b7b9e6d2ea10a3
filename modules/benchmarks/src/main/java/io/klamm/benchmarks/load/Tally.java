package io.klamm.benchmarks.load;

/** What was sent or read: records, the bytes of their batches, and the sum of those batches' checksums. */
public final class Tally {
    private long records;
    private long bytes;
    private long checksums;

    void add(int count, int sizeBytes, int checksum) {
        records += count;
        bytes += sizeBytes;
        checksums += checksum;
    }

    public void add(Tally other) {
        records += other.records;
        bytes += other.bytes;
        checksums += other.checksums;
    }

    public long records() {
        return records;
    }

    public long bytes() {
        return bytes;
    }

    public boolean matches(Tally other) {
        return records == other.records && checksums == other.checksums;
    }

    @Override
    public String toString() {
        return records + " records in " + bytes + " bytes, with checksums that add up to " + checksums;
    }
}
