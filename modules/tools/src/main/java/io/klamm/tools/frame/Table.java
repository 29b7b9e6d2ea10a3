package io.klamm.tools.frame;

import com.google.common.base.Strings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns that are padded with blanks, as Kafka's tools print them. A missing value is a dash. */
public final class Table {
    private static final int UNLESS_GIVEN_CHARS = 15;

    private final List<List<String>> rows = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>();
    private final Set<Integer> hidden = new HashSet<>();

    public Table() {
        rows.add(new ArrayList<>());
    }

    /** Adds columns that are at least 15 characters wide. */
    public Table columns(String... titles) {
        Stream.of(titles).forEach(title -> column(title, UNLESS_GIVEN_CHARS));
        return this;
    }

    public Table column(String title, int leastChars) {
        rows.get(0).add(title);
        widths.add(Math.max(leastChars, title.length()));
        return this;
    }

    /** Leaves out these columns, for which rows still give values, unless {@code shown}. */
    public Table showing(boolean shown, String... titles) {
        if (!shown) {
            Stream.of(titles).map(rows.get(0)::indexOf).forEach(hidden::add);
        }
        return this;
    }

    public void row(@Nullable Object... values) {
        List<String> cells = new ArrayList<>();
        for (Object value : values) {
            String cell = Objects.toString(value, "");
            widths.set(cells.size(), Math.max(widths.get(cells.size()), cell.length()));
            cells.add(cell.isEmpty() ? "-" : cell);
        }
        rows.add(cells);
    }

    public void print(PrintStream out) {
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append(hidden.contains(i) ? "" : Strings.padEnd(row.get(i), widths.get(i) + 1, ' '));
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
