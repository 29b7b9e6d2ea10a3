package io.klamm.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.TopicPartition;

/** Polls and prints. However it ends, the consumer stands at the first record that was not printed, and commits that. */
final class Printing {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Consumer<byte[], byte[]> consumer;
    private final MessageFormatter formatter;
    private final Terminal terminal;
    private final boolean skipsErrors;
    private final PrintStream buffered;
    private long count;

    Printing(Consumer<byte[], byte[]> consumer, MessageFormatter formatter, Terminal terminal, boolean skipsErrors) {
        this.consumer = consumer;
        this.formatter = formatter;
        this.terminal = terminal;
        this.skipsErrors = skipsErrors;
        buffered = new PrintStream(new BufferedOutputStream(terminal.out(), BUFFER_BYTES), false, UTF_8);
    }

    long count() {
        return count;
    }

    /** Returns after {@code maxRecords}, or once none has come for {@code idleMs}. */
    void run(long maxRecords, long idleMs) {
        long idleSinceNanos = System.nanoTime();
        long waitedMs = 0;
        while (count < maxRecords && waitedMs <= idleMs) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(idleMs - waitedMs));
            if (!records.isEmpty()) {
                printSome(ImmutableList.copyOf(records), maxRecords);
                idleSinceNanos = System.nanoTime();
            }
            waitedMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - idleSinceNanos);
        }
    }

    private void printSome(List<ConsumerRecord<byte[], byte[]>> records, long maxRecords) {
        int printed = 0;
        boolean closed;
        try {
            for (; printed < records.size() && count < maxRecords; printed++, count++) {
                print(records.get(printed));
            }
        } finally {
            buffered.flush();
            closed = terminal.out().checkError();
            giveBack(records.subList(closed ? 0 : printed, records.size()));
        }
        if (closed) {
            throw new ToolException("Standard output takes no more records.");
        }
    }

    private void print(ConsumerRecord<byte[], byte[]> record) {
        try {
            formatter.writeTo(record, buffered);
        } catch (RuntimeException failure) {
            ToolException explained = new ToolException(
                    "The record at offset " + record.offset() + " of " + record.topic() + "-" + record.partition()
                            + " cannot be formatted",
                    failure);
            if (!skipsErrors) {
                throw explained;
            }
            terminal.warn(Failures.reason(explained));
        }
    }

    private void giveBack(List<ConsumerRecord<byte[], byte[]>> records) {
        Map<TopicPartition, Long> firsts = new HashMap<>();
        records.forEach(
                record -> firsts.putIfAbsent(new TopicPartition(record.topic(), record.partition()), record.offset()));
        firsts.forEach(consumer::seek);
    }
}
