package io.klamm.txn.state;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.core.api.TxnMarker;
import io.klamm.seeds.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Producers of both protocols run transactions and take each other's place, while requests are delayed, lost and
 * repeated, clocks jump, epochs run out, and the coordinator fails over at any step.
 */
class TxnSimulationTest {
    private static final String ID = "orders";
    private static final int PARTITIONS = 3;
    private static final int TIMEOUT_MS = 2_000;

    @Test
    void aTransactionShowsWholeOrNotAtAllAndNoneHangs() {
        Multiset<String> reached = HashMultiset.create();
        Seeds.forEach(1_000, random -> new Run(random, reached).play());
        assertThat(reached.elementSet()).contains("committed", "aborted", "fenced", "new id", "late end");
    }

    /** A coordinator that has been replaced can commit nothing, so it gives none of these answers. */
    @ParameterizedTest
    @CsvSource({
        "1, 0, true, NONE",
        "1, 0, false, INVALID_TXN_STATE",
        "1, 1, true, PRODUCER_FENCED",
        "2, 0, true, INVALID_PRODUCER_ID_MAPPING"
    })
    void aFinalAnswerThatChangesNothingStillTakesAWrite(long id, short epoch, boolean commit, Errors expected) {
        Txn committed = Txn.fresh(new Producer(1, (short) 0), Producer.NONE, TIMEOUT_MS, 0)
                .ending(true, 0)
                .completed(0);
        SimulatedCoordinator coordinator = new SimulatedCoordinator(
                new Random(0),
                (marker, targets, wanted, done) -> done.run(),
                Runnable::run,
                new TxnRecord(ID, committed));
        coordinator.faulty = false;
        List<Errors> answers = new ArrayList<>();

        coordinator.take(
                ID,
                (rules, txn) -> rules.endInEpoch(txn, new Producer(id, epoch), commit),
                step -> answers.add(step.error()));

        assertThat(coordinator.uncommitted()).isOne();
        coordinator.commit();
        assertThat(answers).containsExactly(expected);
        assertThat(coordinator.state(ID)).isEqualTo(committed);
    }

    private static final class Run {
        private final Random random;
        private final Multiset<String> reached;
        private final List<SimulatedPartition> partitions =
                Stream.generate(SimulatedPartition::new).limit(PARTITIONS).toList();
        private final List<Runnable> inFlight = new ArrayList<>();
        private final List<Client> clients = new ArrayList<>();
        private final List<Work> works = new ArrayList<>();
        private final SimulatedCoordinator coordinator;

        /** One transaction, which writes its name to each of its partitions. */
        private static final class Work {
            final String name;
            final List<Integer> partitions;
            int written;
            Boolean commit;
            boolean acknowledged;

            Work(String name, List<Integer> partitions) {
                this.name = name;
                this.partitions = partitions;
            }
        }

        Run(Random random, Multiset<String> reached) {
            this.random = random;
            this.reached = reached;
            Txn old = Txn.fresh(
                    new Producer(1, (short) (random.nextBoolean() ? 0 : Short.MAX_VALUE - 1 - random.nextInt(5))),
                    Producer.NONE,
                    TIMEOUT_MS,
                    1_700_000_000_000L);
            coordinator = new SimulatedCoordinator(random, this::sendMarkers, inFlight::add, new TxnRecord(ID, old));
            clients.add(new Client());
        }

        void play() {
            for (int step = 0; step < 600; step++) {
                switch (random.nextInt(100)) {
                    case 0, 1, 2 -> coordinator.failOver();
                    case 3 -> clients.add(new Client());
                    case 4 -> coordinator.advance(random.nextInt(TIMEOUT_MS));
                    case 5 -> coordinator.wallMs += random.nextInt(20_000) - 15_000;
                    default -> work();
                }
            }
            coordinator.faulty = false;
            for (int round = 0; round < 60; round++) {
                while (!inFlight.isEmpty()) {
                    inFlight.remove(0).run();
                }
                coordinator.commit();
                coordinator.advance(SimulatedCoordinator.TIME_OUT_CHECK_MS);
            }
            assertThat(coordinator.state(ID).phase().isIdle())
                    .as("%s has ended", coordinator.state(ID))
                    .isTrue();
            assertThat(partitions).noneMatch(SimulatedPartition::hasOpenTransaction);
            works.forEach(this::check);
        }

        private void work() {
            int choice = random.nextInt(10);
            if (choice < 2) {
                coordinator.commit();
            } else if (choice < 4 || inFlight.isEmpty()) {
                clients.get(random.nextInt(4) == 0 ? random.nextInt(clients.size()) : clients.size() - 1)
                        .act();
            } else {
                inFlight.remove(random.nextInt(inFlight.size())).run();
            }
        }

        private void check(Work work) {
            long showing = work.partitions.stream()
                    .filter(index -> partitions.get(index).visible.contains(work.name))
                    .count();
            if (!Boolean.TRUE.equals(work.commit)) {
                assertThat(showing).as("%s was not committed", work.name).isZero();
            } else if (work.acknowledged || showing > 0) {
                assertThat(showing).as("%s was committed", work.name).isEqualTo(work.partitions.size());
            }
        }

        /** Under the new protocol, a second copy of a marker may come at any later time. */
        private void sendMarkers(TxnMarker marker, Set<TopicPartition> targets, BooleanSupplier wanted, Runnable done) {
            Set<TopicPartition> left = new HashSet<>(targets);
            for (TopicPartition target : targets) {
                inFlight.add(() -> {
                    if (partitions.get(target.partition()).mark(marker) && left.remove(target) && left.isEmpty()) {
                        done.run();
                    }
                });
                if (marker.newEpoch() && random.nextInt(5) == 0) {
                    inFlight.add(() -> partitions.get(target.partition()).mark(marker));
                }
            }
            if (targets.isEmpty()) {
                done.run();
            }
        }

        /** It repeats its present request until that is answered. Old copies stay in flight only under the new protocol. */
        private final class Client {
            private final boolean newProtocol = random.nextBoolean();
            private Producer self = Producer.NONE;
            private boolean needsEpoch = true;
            private boolean fenced;
            private Work work;
            private int request;

            void act() {
                if (fenced) {
                    return;
                }
                Producer sender = self;
                if (needsEpoch) {
                    ask((rules, txn) -> rules.init(txn, sender, TIMEOUT_MS), step -> {
                        adopt(step.producer());
                        needsEpoch = false;
                    });
                } else if (work == null) {
                    List<Integer> indexes = new ArrayList<>(List.of(0, 1, 2));
                    Collections.shuffle(indexes, random);
                    work = new Work("t" + works.size(), indexes.subList(0, 1 + random.nextInt(PARTITIONS)));
                    works.add(work);
                } else if (work.written < work.partitions.size()) {
                    write(work, sender);
                } else {
                    end(work, sender);
                }
            }

            private void write(Work current, Producer sender) {
                int index = current.partitions.get(current.written);
                SimulatedPartition partition = partitions.get(index);
                int guard = partition.guard(sender);
                ask((rules, txn) -> rules.add(txn, sender, Set.of(new TopicPartition("t", index))), step -> {
                    Errors error = partition.write(sender, current.name, guard);
                    current.written += error == Errors.NONE ? 1 : 0;
                    if (error == Errors.PRODUCER_FENCED) {
                        giveUp();
                    }
                });
            }

            private void end(Work current, Producer sender) {
                current.commit = requireNonNullElse(current.commit, random.nextInt(4) > 0);
                boolean commit = current.commit;
                ask(
                        (rules, txn) -> {
                            reached.add("late end", work != current && txn.phase() == Phase.ONGOING ? 1 : 0);
                            return newProtocol
                                    ? rules.endEpoch(txn, sender, commit)
                                    : rules.endInEpoch(txn, sender, commit);
                        },
                        step -> {
                            current.acknowledged = true;
                            reached.add(commit ? "committed" : "aborted");
                            adopt(newProtocol ? step.producer() : sender);
                            work = null;
                        });
            }

            private void adopt(Producer next) {
                assertThat(next.epoch()).isBetween((short) 0, (short) (Short.MAX_VALUE - 1));
                reached.add("new id", self.id() >= 0 && next.id() != self.id() ? 1 : 0);
                self = next;
            }

            /** It tries once to go on under a new epoch, as after a time-out. */
            private void giveUp() {
                reached.add("fenced");
                fenced = needsEpoch;
                needsEpoch = true;
                work = null;
            }

            private void ask(BiFunction<TxnRules, Txn, Step> rule, Consumer<Step> onSuccess) {
                int asked = request;
                inFlight.add(() -> {
                    if (asked == request || (newProtocol && !self.equals(Producer.NONE))) {
                        coordinator.take(ID, rule, step -> inFlight.add(() -> answered(asked, step, onSuccess)));
                    }
                });
            }

            private void answered(int asked, Step step, Consumer<Step> onSuccess) {
                if (asked != request
                        || random.nextInt(8) == 0
                        || step.error().exception() instanceof RetriableException) {
                    return;
                }
                request++;
                if (step.error() == Errors.NONE) {
                    onSuccess.accept(step);
                } else {
                    giveUp();
                }
            }
        }
    }
}
