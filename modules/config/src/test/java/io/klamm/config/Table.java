package io.klamm.config;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A tab-separated file among the test resources, as one map of cells for each row. */
final class Table {
    static final Path RESOURCES = Path.of("src/test/resources");

    private Table() {}

    static List<Map<String, String>> read(String name) throws IOException {
        List<List<String>> lines = Files.readAllLines(RESOURCES.resolve(name)).stream()
                .map(Splitter.on('\t')::splitToList)
                .toList();
        List<String> columns = lines.get(0);
        return lines.stream()
                .skip(1)
                .map(cells -> (Map<String, String>) Maps.toMap(columns, column -> cells.get(columns.indexOf(column))))
                .toList();
    }
}
