package io.klamm.integration.matrix;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A Markdown table whose columns line up, so that it reads well as plain text too. The last one may be long. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        rows.add(List.of(headings));
        rows.add(Collections.nCopies(headings.length, "---"));
    }

    void add(List<String> row) {
        rows.add(row.stream().map(text -> text.replace("|", "\\|")).toList());
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                text.append("| ")
                        .append(Strings.padEnd(row.get(column), column == row.size() - 1 ? 0 : widthOf(column), ' '))
                        .append(' ');
            }
            text.append("|\n");
        }
        return text.toString();
    }

    private int widthOf(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
