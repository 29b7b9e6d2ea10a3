package io.klamm.metadata;

import java.util.function.UnaryOperator;

/** What this broker publishes about itself. Any thread may call it. */
public interface LocalStatus {
    /** Returns at once. What is changed before {@code Stage.REGISTRATION} is part of the first registration. */
    void update(UnaryOperator<BrokerStatus> change);

    /** From now on a registration that is lost is not made again. */
    void retire();

    /** Whether ZooKeeper can be reached just now. */
    boolean canPublish();
}
