package io.klamm.txn.state;

/** A producer id in one epoch. */
public record Producer(long id, short epoch) {
    public static final Producer NONE = new Producer(-1, (short) -1);

    /** The largest epoch is kept for the marker that ends this one's last transaction. */
    boolean isLast() {
        return epoch >= Short.MAX_VALUE - 1;
    }

    Producer bumped() {
        return new Producer(id, (short) Math.min(Short.MAX_VALUE, epoch + 1));
    }
}
