package io.klamm.config.source;

import com.google.common.base.CharMatcher;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Names;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.value.Quote;
import io.klamm.config.value.Syntax;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Java's properties syntax, with line numbers, and forgives the slips that have one plain meaning. */
final class PropertiesFile {
    private static final CharMatcher BLANK = CharMatcher.whitespace();
    private static final Pattern KEY = Pattern.compile("((?:\\\\.|[^\\\\=:\\s\\h])*+)[\\s\\h]*+[=:]?", Pattern.DOTALL);
    private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)[\\s\\h](?:#|//)");
    private static final Pattern DRIVE_PATH = Pattern.compile("(?:^|[\\s,\"])[A-Za-z]:[\\\\/]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|.|$)", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    private static final CharMatcher FULL_WIDTH_SEPARATOR = CharMatcher.anyOf("：＝");

    private final Path file;
    private final Findings findings;
    private final Map<String, Setting> settings = new LinkedHashMap<>();
    private List<String> lines = List.of();
    private int next;

    PropertiesFile(Path file, Findings findings) {
        this.file = file;
        this.findings = findings;
    }

    List<Setting> read() throws SourceException {
        lines = SourceText.lines(file);
        while (next < lines.size()) {
            String line = BLANK.trimLeadingFrom(lines.get(next++));
            if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("!")) {
                readEntry(file + ":" + next, line);
            }
        }
        return List.copyOf(settings.values());
    }

    private void readEntry(String place, String firstLine) {
        String line = firstLine;
        Matcher key = KEY.matcher(line);
        while (key.lookingAt() && key.end() == line.length() - 1 && continues(line) && next < lines.size()) {
            line = line.substring(0, line.length() - 1) + BLANK.trimLeadingFrom(lines.get(next++));
            key = KEY.matcher(line);
        }
        String name = unescape(key.group(1), false);
        String rest = line.substring(key.end());
        String start = name
                + BLANK.trimLeadingFrom(rest.isEmpty() || "=:".indexOf(line.charAt(key.end() - 1)) >= 0 ? "" : rest);
        int wide = FULL_WIDTH_SEPARATOR.indexIn(start);
        if (wide > 0 && wide <= name.length() && start.substring(0, wide).matches("[\\w.-]+")) {
            findings.error(place, start.substring(0, wide) + " is followed by a full-width sign; write a plain =");
            return;
        }
        boolean plain = !Names.mayBeSecret(name);
        // A comment needs a blank before it, which the separator may have taken.
        String raw = readValue(
                place,
                name,
                (BLANK.matchesAnyOf(line.substring(Math.max(0, key.end() - 1), key.end())) ? " " : "") + rest,
                plain);
        Setting setting = new Setting(
                name,
                plain ? tidy(place, name, raw) : unescapeValue(place, name, raw, false),
                new Origin(Layer.FILE, place, Syntax.PROPERTIES));
        Setting earlier = settings.put(name, setting);
        if (earlier != null && Keys.setBy(name).isPresent()) {
            findings.warn(
                    place,
                    name + " is set twice; this last line wins over "
                            + earlier.origin().place());
        }
    }

    private String readValue(String place, String name, String firstPart, boolean plain) {
        StringBuilder value = new StringBuilder();
        String part = firstPart;
        while (true) {
            Matcher comment = COMMENT.matcher(part);
            if (plain && comment.find()) {
                findings.warn(
                        place,
                        name
                                + " has a comment after its value, which is dropped; Kafka would read it as part of the value");
                return BLANK.trimLeadingFrom(value.append(part, 0, comment.start()));
            }
            boolean endsPath = plain && DRIVE_PATH.matcher(part).find() && !part.matches("(?s).*[,\\s]\\\\");
            if (!continues(part) || endsPath) {
                return BLANK.trimLeadingFrom(value.append(part));
            }
            value.append(part, 0, part.length() - 1);
            part = next < lines.size() ? BLANK.trimLeadingFrom(lines.get(next++)) : "";
        }
    }

    private String tidy(String place, String name, String raw) {
        String text = BLANK.trimFrom(
                unescapeValue(place, name, raw, DRIVE_PATH.matcher(raw).find()));
        Matcher quoted = QUOTED.matcher(text);
        if (!quoted.matches()) {
            return text;
        }
        findings.warn(place, name + " has quotes around its value, which are dropped; Kafka would keep them");
        return quoted.group(1);
    }

    private String unescapeValue(String place, String name, String raw, boolean drivePath) {
        String text = unescape(raw, drivePath);
        if (drivePath && !text.equals(unescape(raw, false))) {
            findings.warn(
                    place, name + " has a single backslash in a drive path, which is kept; Kafka needs it doubled");
        } else if (ESCAPE.matcher(raw)
                .results()
                .anyMatch(escape -> escape.group(1).equals("u"))) {
            findings.error(
                    place,
                    Quote.oneLine(name) + " has a backslash and a u without four hexadecimal digits behind them");
        }
        return text;
    }

    private static String unescape(String raw, boolean drivePath) {
        return ESCAPE.matcher(raw)
                .replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape.group(1), drivePath)));
    }

    private static String meaningOf(String escaped, boolean drivePath) {
        if (escaped.length() > 1) {
            return Character.toString(Integer.parseInt(escaped.substring(1), 16));
        }
        if (drivePath && (escaped.isEmpty() || !"\\:= ".contains(escaped))) {
            return "\\" + escaped;
        }
        return switch (escaped) {
            case "t" -> "\t";
            case "n" -> "\n";
            case "r" -> "\r";
            case "f" -> "\f";
            default -> escaped;
        };
    }

    private static boolean continues(String line) {
        return (line.length() - CharMatcher.is('\\').trimTrailingFrom(line).length()) % 2 == 1;
    }
}
