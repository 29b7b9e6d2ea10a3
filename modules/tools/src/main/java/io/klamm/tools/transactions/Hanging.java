package io.klamm.tools.transactions;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.klamm.tools.frame.Partitions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeProducersOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.TopicPartition;

/** A transaction that is open in a partition, and that no coordinator will ever end. It holds back read_committed consumers. */
public record Hanging(TopicPartition partition, ProducerState producer) {
    private static final int ITEMS_PER_REQUEST = 500;

    /** Looks only at producers that have written nothing for {@code silence}, since a live one is always ahead of a search. */
    public static List<Hanging> among(
            Admin admin, Collection<TopicPartition> partitions, DescribeProducersOptions options, Duration silence)
            throws ExecutionException, InterruptedException {
        long silentSinceMs = System.currentTimeMillis() - silence.toMillis();
        List<Hanging> suspects = open(admin, partitions, options).stream()
                .filter(suspect -> suspect.producer().lastTimestamp() <= silentSinceMs)
                .toList();
        if (suspects.isEmpty()) {
            return suspects;
        }
        SetMultimap<Long, TopicPartition> known = knownToCoordinators(admin, suspects);
        // One that ended while the coordinators were asked is known to none of them either.
        Set<Hanging> stillOpen =
                Set.copyOf(open(admin, suspects.stream().map(Hanging::partition).collect(toSet()), options));
        return suspects.stream()
                .filter(suspect -> stillOpen.contains(suspect)
                        && !known.containsEntry(suspect.producer().producerId(), suspect.partition()))
                .sorted(comparing(Hanging::partition, Partitions.IN_ORDER)
                        .thenComparingLong(suspect -> suspect.producer().producerId()))
                .toList();
    }

    private static List<Hanging> open(
            Admin admin, Collection<TopicPartition> partitions, DescribeProducersOptions options)
            throws ExecutionException, InterruptedException {
        List<Hanging> open = new ArrayList<>();
        for (List<TopicPartition> some : Iterables.partition(partitions, ITEMS_PER_REQUEST)) {
            admin.describeProducers(some, options)
                    .all()
                    .get()
                    .forEach((partition, state) -> state.activeProducers().stream()
                            .filter(producer ->
                                    producer.currentTransactionStartOffset().isPresent())
                            .forEach(producer -> open.add(new Hanging(partition, producer))));
        }
        return open;
    }

    private static SetMultimap<Long, TopicPartition> knownToCoordinators(Admin admin, List<Hanging> suspects)
            throws ExecutionException, InterruptedException {
        Set<Long> producerIds = suspects.stream()
                .map(suspect -> suspect.producer().producerId())
                .collect(toSet());
        List<String> ids =
                admin
                        .listTransactions(new ListTransactionsOptions().filterProducerIds(producerIds))
                        .all()
                        .get()
                        .stream()
                        .map(TransactionListing::transactionalId)
                        .toList();
        SetMultimap<Long, TopicPartition> known = HashMultimap.create();
        for (List<String> some : Lists.partition(ids, ITEMS_PER_REQUEST)) {
            admin.describeTransactions(some)
                    .all()
                    .get()
                    .values()
                    .forEach(txn -> known.putAll(txn.producerId(), txn.topicPartitions()));
        }
        return known;
    }
}
