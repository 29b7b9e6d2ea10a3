package io.klamm.tools.configs;

import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The value of {@code --add-config}: {@code a=1,b=[x,y]}, where square brackets keep a value's commas together. */
final class AddedConfigs {
    private AddedConfigs() {}

    static Map<String, String> parse(String text) {
        List<String> pairs = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            char c = at == text.length() ? ',' : text.charAt(at);
            if (c == '[') {
                depth++;
            } else if (c == ']' && depth > 0) {
                depth--;
            } else if (c == ',' && (depth == 0 || at == text.length())) {
                pairs.add(text.substring(start, at));
                start = at + 1;
            }
        }
        if (depth > 0) {
            throw new ToolException("--add-config has a [ that no ] closes; give such a value in --add-config-file.");
        }
        pairs.removeIf(String::isBlank);
        if (pairs.stream().anyMatch(pair -> pair.indexOf('=') <= 0)) {
            throw new ToolException(
                    "--add-config takes key=value pairs with commas between; put a list in brackets, as in cleanup.policy=[compact,delete].");
        }
        Map<String, String> values = Pairs.of("--add-config", pairs);
        values.replaceAll((key, value) -> unbracketed(value.strip()));
        return values;
    }

    private static String unbracketed(String value) {
        return value.startsWith("[") && value.endsWith("]") ? value.substring(1, value.length() - 1) : value;
    }
}
