package io.klamm.metadata.znode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code /brokers/topics/T/partitions/N/state}.
 *
 * @param leader -1 while there is none; the ISR then keeps those who may lead next
 */
public record StateNode(int controllerEpoch, int leader, int leaderEpoch, List<Integer> isr) {
    public static StateNode parse(@Nullable String text) throws BadZnodeException {
        Json json = Json.parse(text);
        int leaderEpoch = json.integer("leader_epoch");
        if (leaderEpoch < 0) {
            throw new BadZnodeException("\"leader_epoch\" is negative");
        }
        // Kafka writes -2 while it deletes a topic.
        int leader = Math.max(-1, json.integer("leader"));
        return new StateNode(json.integer("controller_epoch"), leader, leaderEpoch, json.list("isr", Integer.class));
    }

    public String text() {
        return new Json()
                .with("controller_epoch", controllerEpoch)
                .with("leader", leader)
                .with("version", 1)
                .with("leader_epoch", leaderEpoch)
                .with("isr", isr)
                .text();
    }
}
