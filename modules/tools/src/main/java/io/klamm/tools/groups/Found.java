package io.klamm.tools.groups;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The descriptions of those of some groups that exist, and the names of the rest, both in order. */
record Found(List<ConsumerGroupDescription> groups, List<String> missing) {
    static Found of(Admin admin, Set<String> names) throws ExecutionException, InterruptedException {
        List<ConsumerGroupDescription> groups = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Map.Entry<String, KafkaFuture<ConsumerGroupDescription>> answer :
                new TreeMap<>(admin.describeConsumerGroups(names).describedGroups()).entrySet()) {
            try {
                groups.add(answer.getValue().get());
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof GroupIdNotFoundException)) {
                    throw e;
                }
                missing.add(answer.getKey());
            }
        }
        return new Found(groups, missing);
    }
}
