package io.klamm.metadata.znode;

import io.klamm.metadata.Candidates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code /brokers/topics/T/partitions/N/state}. The candidates outside the ISR must change with it in one write, so they
 * are in two fields of our own, which Kafka passes over.
 *
 * @param leader -1 while there is none
 */
public record StateNode(int controllerEpoch, int leader, int leaderEpoch, Candidates candidates) {
    private static final String ELIGIBLE = "klamm_eligible";
    private static final String DOUBTED = "klamm_doubted";

    public static StateNode parse(@Nullable String text) throws BadZnodeException {
        Json json = Json.parse(text);
        int leaderEpoch = json.integer("leader_epoch");
        if (leaderEpoch < 0) {
            throw new BadZnodeException("\"leader_epoch\" is negative");
        }
        // Kafka writes -2 while it deletes a topic.
        int leader = Math.max(-1, json.integer("leader"));
        Candidates candidates =
                new Candidates(json.list("isr", Integer.class), ids(json, ELIGIBLE), ids(json, DOUBTED));
        return new StateNode(json.integer("controller_epoch"), leader, leaderEpoch, candidates);
    }

    private static List<Integer> ids(Json json, String field) throws BadZnodeException {
        return json.has(field) ? json.list(field, Integer.class) : List.of();
    }

    public String text() {
        Json json = new Json()
                .with("controller_epoch", controllerEpoch)
                .with("leader", leader)
                .with("version", 1)
                .with("leader_epoch", leaderEpoch)
                .with("isr", candidates.isr());
        if (!candidates.eligible().isEmpty()) {
            json.with(ELIGIBLE, candidates.eligible());
        }
        if (!candidates.doubted().isEmpty()) {
            json.with(DOUBTED, candidates.doubted());
        }
        return json.text();
    }
}
