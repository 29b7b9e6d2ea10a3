package io.klamm.tools.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the records of a producer's test hold. */
final class RecordFlags {
    private static final int LETTERS = 26;
    private static final int MAX_BYTES = 256 << 20;

    /** How keys are chosen. */
    enum Distribution {
        NONE,
        RANGE,
        RANDOM
    }

    @Option(names = "--record-size", paramLabel = "BYTES", description = "Values are so many random capital letters.")
    @Nullable
    Integer sizeBytes;

    @Option(
            names = "--payload-file",
            paramLabel = "FILE",
            description = "Values are picked from this UTF-8 text, of at most 256 MiB.")
    @Nullable
    Path file;

    @Option(
            names = "--payload-delimiter",
            paramLabel = "REGEX",
            description = "What separates them; a line's end by default.")
    Pattern delimiter = Pattern.compile("\n");

    @Option(names = "--payload-monotonic", description = "Values count up from 0.")
    boolean monotonic;

    @Option(
            names = "--key-distribution",
            paramLabel = "HOW",
            description = "none (default), range (in turn) or random.")
    Distribution distribution = Distribution.NONE;

    @Option(names = "--record-key-range", paramLabel = "N", description = "Keys are the numbers below this, as text.")
    int keyRange;

    @Option(names = "--random-seed", paramLabel = "SEED", description = "For keys and values; 0 by default.")
    long seed;

    /** Makes the record of each number, which it is to be given in order. */
    LongFunction<ProducerRecord<byte[], byte[]>> records(String topic, Consumer<String> progress) throws IOException {
        if (distribution == Distribution.NONE ? keyRange != 0 : keyRange <= 0) {
            throw new ToolException(
                    "--key-distribution range or random, and a --record-key-range above 0, need each other.");
        }
        SplittableRandom random = new SplittableRandom(seed);
        LongFunction<byte[]> values = values(random, progress);
        return number -> {
            byte[] value = values.apply(number);
            return switch (distribution) {
                case NONE -> new ProducerRecord<>(topic, value);
                case RANGE -> new ProducerRecord<>(topic, digits(number % keyRange), value);
                case RANDOM -> new ProducerRecord<>(topic, digits(random.nextInt(keyRange)), value);
            };
        };
    }

    private LongFunction<byte[]> values(SplittableRandom random, Consumer<String> progress) throws IOException {
        if (file != null) {
            List<byte[]> payloads = payloadsIn(file);
            progress.accept("Reading payloads from: " + file.toAbsolutePath());
            progress.accept("Number of messages read: " + payloads.size());
            return number -> payloads.get(random.nextInt(payloads.size()));
        }
        if (sizeBytes == null) {
            return RecordFlags::digits;
        }
        if (sizeBytes < 0 || sizeBytes > MAX_BYTES) {
            throw new ToolException("--record-size is " + sizeBytes + "; it must be from 0 to " + MAX_BYTES + ".");
        }
        // The producer has copied a value by the time that send returns.
        byte[] letters = new byte[sizeBytes];
        return number -> {
            for (int i = 0; i < letters.length; i++) {
                letters[i] = (byte) ('A' + random.nextInt(LETTERS));
            }
            return letters;
        };
    }

    private List<byte[]> payloadsIn(Path path) throws IOException {
        if (Files.size(path) > MAX_BYTES) {
            throw new ToolException("The file " + path + " has more than " + MAX_BYTES + " bytes.");
        }
        String text = new String(Files.readAllBytes(path), UTF_8);
        List<byte[]> payloads = delimiter
                .splitAsStream(text)
                .map(payload -> payload.getBytes(UTF_8))
                .toList();
        if (text.isEmpty() || payloads.isEmpty()) {
            throw new ToolException("The file " + path + " has no payload.");
        }
        return payloads;
    }

    private static byte[] digits(long number) {
        return Long.toString(number).getBytes(UTF_8);
    }
}
