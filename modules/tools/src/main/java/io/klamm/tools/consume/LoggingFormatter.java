package io.klamm.tools.consume;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.Knobs;
import java.io.PrintStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prints as the default formatter does, and also logs each record, for an operator who has set logging up. */
final class LoggingFormatter implements MessageFormatter {
    private static final Logger LOG = LoggerFactory.getLogger(LoggingFormatter.class);

    private final PlainFormatter plain;

    LoggingFormatter(Knobs knobs) {
        plain = new PlainFormatter(knobs);
    }

    @Override
    public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream out) {
        plain.writeTo(record, out);
        LOG.info(
                "{}:{}, key:{}, value:{}",
                record.timestampType(),
                record.timestamp(),
                UserText.quote(JsonFormatter.text(record.key())),
                UserText.quote(JsonFormatter.text(record.value())));
    }

    @Override
    public void close() {
        plain.close();
    }
}
