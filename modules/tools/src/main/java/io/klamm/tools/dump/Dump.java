package io.klamm.tools.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import io.klamm.tools.decode.Fields;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints the lines of a dump, as {@code name: value} pairs or as JSON objects, and keeps the first fault for the end. */
final class Dump implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int LINES_PER_CHECK = 4096;

    private final Terminal terminal;
    private final boolean json;
    private final PrintStream out;
    private String file = "";
    private long lines;
    private long faults;
    private String firstFault = "";

    Dump(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
        out = new PrintStream(new BufferedOutputStream(terminal.out(), BUFFER_BYTES), false, UTF_8);
    }

    void begin(Path next) {
        file = next.toString();
        remark("Dumping " + next);
    }

    /** A line that only the text has. */
    void remark(String line) {
        if (!json) {
            out.println(line);
        }
    }

    /** {@code kind} tells a program what the line is about. */
    void line(String kind, Fields fields) {
        if (json) {
            Map<String, @Nullable Object> all =
                    new Fields().and("file", file).and("kind", kind).toMap();
            fields.toMap()
                    .forEach((name, value) -> all.put(
                            name,
                            value instanceof OptionalLong number
                                    ? number.stream().boxed().findFirst()
                                    : value));
            out.println(JsonOutput.text(all));
        } else {
            StringJoiner line = new StringJoiner(" ", kind.equals("record") ? "| " : "", "");
            fields.toMap().forEach((name, value) -> line.add(name + ": " + text(value)));
            out.println(line);
        }
        if (++lines % LINES_PER_CHECK == 0 && terminal.out().checkError()) {
            throw new ToolException("Standard output takes no more lines.");
        }
    }

    private static String text(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return "[" + Joiner.on(',').join(items) + "]";
        }
        return value instanceof Map ? JsonOutput.text(value) : String.valueOf(value);
    }

    void warn(String sentence) {
        out.flush();
        terminal.warn(sentence);
    }

    /** {@code fault} goes on from the file's name, and ends with a full stop. */
    void fault(String fault) {
        if (faults++ == 0) {
            firstFault = file + " " + fault;
        } else {
            warn(file + " " + fault);
        }
    }

    void failIfFaulty() {
        if (faults > 0) {
            throw new ToolException(firstFault);
        }
    }

    @Override
    public void close() {
        out.flush();
    }
}
