package io.klamm.metadata.session;

/**
 * ZooKeeper turned a transaction down because of {@code write}, so nothing of it happened.
 *
 * @param reason ZooKeeper's name for the error
 * @param conflict whether the znodes were other than the writer believed, so that planning again may help
 */
public record Rejection(Write write, String reason, boolean conflict) {
    @Override
    public String toString() {
        return "ZooKeeper answered " + reason + " to " + write;
    }
}
