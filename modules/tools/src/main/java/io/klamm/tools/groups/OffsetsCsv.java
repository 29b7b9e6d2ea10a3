package io.klamm.tools.groups;

import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of {@code --export} and {@code --from-file}: {@code [group,]topic,partition,offset}. */
final class OffsetsCsv {
    private static final Pattern LINE =
            Pattern.compile("(?:(\".*\"|[^,\"]*),)?\"?([\\w.-]+)\"?,([0-9]{1,9}),(-?[0-9]{1,18})");

    private OffsetsCsv() {}

    static String line(Reset.Move move, boolean oneGroup) {
        String group = move.group().matches("[\\w.-]*")
                ? move.group()
                : '"' + move.group().replace("\"", "\"\"") + '"';
        return (oneGroup ? "" : group + ",") + move.topic() + "," + move.partition() + "," + move.offset();
    }

    /** {@code onlyGroup} is for the lines that name none. */
    static List<Reset.Move> read(Path file, @Nullable String onlyGroup) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (IOException e) {
            throw new ToolException("The offsets in " + file + " cannot be read", e);
        }
        List<Reset.Move> moves = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) {
                continue;
            }
            Matcher fields = LINE.matcher(lines.get(i).strip());
            String group = !fields.matches() ? null : fields.group(1) == null ? onlyGroup : unquote(fields.group(1));
            if (group == null) {
                throw new ToolException("Line " + (i + 1) + " of " + file + " does not have the form "
                        + (onlyGroup == null ? "GROUP," : "") + "TOPIC,PARTITION,OFFSET.");
            }
            moves.add(new Reset.Move(
                    group, fields.group(2), Integer.parseInt(fields.group(3)), Long.parseLong(fields.group(4))));
        }
        return moves;
    }

    private static String unquote(String field) {
        return field.startsWith("\"") ? field.substring(1, field.length() - 1).replace("\"\"", "\"") : field;
    }
}
