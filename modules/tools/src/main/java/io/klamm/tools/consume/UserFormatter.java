package io.klamm.tools.consume;

import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.UserClass;
import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;

/** An operator's own formatter, on today's interface or on that of Kafka 2, which has {@code init} for {@code configure}. */
final class UserFormatter implements MessageFormatter {
    private final UserClass formatter;
    private final UserClass.Call writeTo;

    UserFormatter(UserClass formatter, Knobs knobs) {
        this.formatter = formatter;
        writeTo = formatter.method("writeTo", ConsumerRecord.class, PrintStream.class);
        formatter.find("init", Properties.class).ifPresent(init -> init.with(knobs.asProperties()));
        formatter.find("configure", Map.class).ifPresent(configure -> configure.with(knobs.under("")));
    }

    @Override
    public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream out) {
        writeTo.with(record, out);
    }

    @Override
    public void close() {
        formatter.find("close").ifPresent(UserClass.Call::with);
    }
}
