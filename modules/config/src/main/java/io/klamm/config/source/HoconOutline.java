package io.klamm.config.source;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.DeclaredTopics;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Setting;
import io.klamm.config.source.HoconTokens.Kind;
import io.klamm.config.source.HoconTokens.Token;
import io.klamm.config.value.Quote;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lists the assignments of a HOCON file and of its includes, each with its line. It finds what typesafe-config would
 * misread in silence, or refuse in words that repeat a secret.
 */
final class HoconOutline {
    /** Of objects, arrays and includes, and of the parts of a key. */
    static final int MAX_NESTING = 32;

    private static final int MAX_FIELDS = 10_000;
    private static final Pattern INCLUDE =
            Pattern.compile("(required\\()?(?:(file|url|classpath)\\()?(\".*\")\\){0,2}");
    private static final Pattern URL = Pattern.compile("(?i)[a-z][a-z0-9+.-]+:.*");

    private final Findings findings;
    private final List<HoconField> fields = new ArrayList<>();
    private final Deque<Path> including = new ArrayDeque<>();
    private long totalChars;

    /** A file that is being read, into the object at {@code scope}. */
    private record Input(Path file, HoconTokens tokens, String scope) {}

    HoconOutline(Findings findings) {
        this.findings = findings;
    }

    List<HoconField> read(Path file) throws SourceException {
        readFile(file, "", file.toString(), 0);
        return fields;
    }

    private void readFile(Path file, String scope, String place, int depth) throws SourceException {
        Path absolute = file.toAbsolutePath().normalize();
        if (including.contains(absolute)) {
            throw new SourceException(place, "the include of " + file + " is cyclic: that file leads to this line");
        }
        String text = String.join("\n", SourceText.lines(file));
        // An empty file counts too, or a few small ones could include each other without end.
        totalChars += Math.max(text.length(), SourceText.MAX_BYTES / 1_000);
        if (totalChars > SourceText.MAX_BYTES) {
            throw SourceText.tooLarge(place);
        }
        including.push(absolute);
        HoconTokens tokens = new HoconTokens(file, text);
        tokens.skipSpace();
        boolean braced = tokens.peek().is("{") && tokens.take().is("{");
        readObject(new Input(file, tokens, scope), scope, braced, depth);
        tokens.skipSpace();
        if (tokens.peek().kind() != Kind.END) {
            throw new SourceException(tokens.peek().place(), "there is text after the closing brace");
        }
        including.pop();
    }

    private void readObject(Input in, String prefix, boolean braced, int depth) throws SourceException {
        HoconTokens tokens = in.tokens();
        String opened = tokens.peek().place();
        requireDepth(opened, depth);
        while (true) {
            tokens.skipSpace();
            Token token = tokens.peek();
            if (token.kind() == Kind.END && braced) {
                throw new SourceException(opened, "the brace that opens here is never closed");
            }
            if (token.kind() == Kind.END || (braced && token.is("}"))) {
                tokens.take();
                return;
            }
            if (token.is(",")) {
                tokens.take();
            } else if (token.kind() == Kind.WORD && token.text().equals("include")) {
                include(in, prefix, depth);
            } else {
                readField(in, prefix, depth);
            }
        }
    }

    private void readField(Input in, String prefix, int depth) throws SourceException {
        HoconTokens tokens = in.tokens();
        String place = tokens.peek().place();
        StringBuilder key = new StringBuilder();
        Token lastPart = tokens.peek();
        while (tokens.peek().isText() || tokens.peek().kind() == Kind.BLANK) {
            Token part = tokens.take();
            lastPart = part.isText() ? part : lastPart;
            key.append(part.kind() == Kind.BLANK && !tokens.peek().isText() ? "" : textOf(part));
        }
        boolean keyEndsLine = tokens.peek().kind() != Kind.SIGN;
        tokens.skipSpace();
        Token separator = tokens.peek();
        if (key.isEmpty() || !(separator.is("=") || separator.is(":") || separator.is("+=") || separator.is("{"))) {
            refuseKey(place, prefix, key.toString());
            if (!keyEndsLine || key.isEmpty()) {
                tokens.skipLine();
            }
            return;
        }
        String path = prefix + key;
        requireDepth(place, CharMatcher.is('.').countIn(path));
        if (!separator.is("{")) {
            tokens.take();
            tokens.skipSpace();
        }
        if (tokens.peek().is("{") && path.startsWith(DeclaredTopics.PREFIX) && opensTopic(prefix, lastPart)) {
            declareTopic(path, place, in.scope());
        }
        readValue(
                in, new HoconField(path, separator.is("+=") ? "+=" : "=", new ArrayList<>(), place, in.scope()), depth);
    }

    /** An object right below {@code klamm.topics} is a topic's, unless it is the {@code config} of one. */
    private static boolean opensTopic(String prefix, Token lastPart) {
        return prefix.length() <= DeclaredTopics.PREFIX.length()
                && !(lastPart.kind() == Kind.WORD && lastPart.text().endsWith(".config"));
    }

    /** Before all other fields, so that any of them overrules it. Even an empty object then declares its topic. */
    private void declareTopic(String path, String place, String scope) {
        fields.add(
                0,
                new HoconField(
                        path + DeclaredTopics.PARTITIONS,
                        "=",
                        List.of(new Token(Kind.WORD, "-1", place)),
                        place,
                        scope));
    }

    /** An object beside a substitution merges with it, as if the key were set twice. */
    private void readValue(Input in, HoconField field, int depth) throws SourceException {
        HoconTokens tokens = in.tokens();
        List<Token> parts = new ArrayList<>();
        boolean hadObject = false;
        int brackets = 0;
        for (Token token = tokens.peek(); token.kind() != Kind.END; token = tokens.peek()) {
            boolean endsLine = token.kind() == Kind.NEWLINE || token.kind() == Kind.COMMENT;
            if (needsQuotes(field.path(), token, parts, brackets)) {
                refuseUnquoted(field.place(), field.path());
                tokens.skipLine();
                while (brackets > 0
                        && tokens.peek().kind() != Kind.END
                        && !tokens.take().is("]")) {
                    tokens.skipSpace();
                }
                return;
            }
            if (brackets == 0 && (endsLine || token.is(",") || token.is("}"))) {
                break;
            }
            tokens.take();
            if (brackets == 0 && token.is("{")) {
                add(field, parts);
                int before = fields.size();
                readObject(in, field.path() + ".", true, depth + 1);
                hadObject = true;
                if (fields.size() == before) {
                    fields.add(field);
                }
            } else if (token.kind() != Kind.COMMENT) {
                brackets += token.is("[") ? 1 : token.is("]") ? -1 : 0;
                requireDepth(token.place(), depth + brackets);
                parts.add(token);
            }
        }
        if (!add(field, parts) && !hadObject) {
            findings.error(field.place(), Quote.oneLine(field.path()) + " is empty; write \"\" for an empty value");
        }
    }

    private static boolean needsQuotes(String path, Token token, List<Token> before, int brackets) {
        Kind previous =
                before.isEmpty() ? Kind.BLANK : before.get(before.size() - 1).kind();
        return switch (token.kind()) {
            case COMMENT ->
                previous == Kind.WORD
                        && Keys.setBy(path).filter(ConfigKey::isSecret).isPresent();
            case SUBSTITUTION -> token.text().contains(":");
            case SIGN -> brackets > 0 ? !"[],".contains(token.text()) : !"[{},".contains(token.text());
            default -> false;
        };
    }

    /** Takes the parts out of the list. False if there were none but blanks. */
    private boolean add(HoconField field, List<Token> parts) throws SourceException {
        boolean any = parts.stream().anyMatch(part -> part.kind() != Kind.BLANK);
        if (any) {
            fields.add(
                    new HoconField(field.path(), field.operator(), List.copyOf(parts), field.place(), field.scope()));
        }
        parts.clear();
        if (fields.size() > MAX_FIELDS) {
            throw new SourceException(field.place(), "the file is too large; the limit is " + MAX_FIELDS + " keys");
        }
        return any;
    }

    private void refuseKey(String place, String prefix, String text) {
        int wide = CharMatcher.anyOf("：＝").indexIn(text);
        HoconField last = Iterables.getLast(fields, null);
        if (last != null && last.place().equals(place)) {
            fields.remove(fields.size() - 1);
            refuseUnquoted(place, last.path());
        } else if (wide > 0) {
            findings.error(
                    place,
                    Quote.oneLine(prefix + text.substring(0, wide).trim())
                            + " is followed by a full-width sign; write a plain =");
        } else {
            String name = prefix + Iterables.getFirst(Splitter.on(' ').split(text), "");
            findings.error(
                    place, (Keys.setBy(name).isPresent() ? name : "the line") + " is not of the form key = value");
        }
    }

    private void refuseUnquoted(String place, String path) {
        findings.error(
                place,
                Quote.oneLine(path)
                        + " has a value that needs double quotes, because HOCON gives one of its characters a meaning");
    }

    private void include(Input in, String prefix, int depth) throws SourceException {
        HoconTokens tokens = in.tokens();
        String place = tokens.take().place();
        StringBuilder argument = new StringBuilder();
        for (tokens.skipBlanks(); tokens.peek().isText(); tokens.skipBlanks()) {
            argument.append(tokens.take().text());
        }
        Matcher form = INCLUDE.matcher(argument);
        if (!form.matches()) {
            throw new SourceException(place, "an include needs a file's name in quotes");
        }
        String name = textOf(new Token(Kind.QUOTED, form.group(3), place));
        if (URL.matcher(name).matches()
                || !Objects.requireNonNullElse(form.group(2), "file").equals("file")) {
            throw new SourceException(place, "an include may name a file, but never a URL or a class path resource");
        }
        List<Path> found = filesNamed(in.file(), name, place);
        if (found.isEmpty() && form.group(1) != null) {
            throw new SourceException(place, "the required include " + Quote.of(name) + " does not exist");
        } else if (found.isEmpty()) {
            findings.warn(place, "the include " + Quote.of(name) + " does not exist, and is skipped");
        }
        for (Path file : found) {
            if (file.toString().endsWith(".properties")) {
                includeProperties(file, prefix);
            } else {
                readFile(file, prefix, place, depth + 1);
            }
        }
    }

    private static List<Path> filesNamed(Path beside, String name, String place) throws SourceException {
        try {
            List<Path> found = Stream.of("", ".properties", ".json", ".conf")
                    .map(ending -> beside.resolveSibling(name + ending))
                    .filter(Files::isRegularFile)
                    .toList();
            return found.isEmpty() && Files.isRegularFile(Path.of(name)) ? List.of(Path.of(name)) : found;
        } catch (InvalidPathException e) {
            throw new SourceException(place, "the include " + Quote.of(name) + " is no file's name");
        }
    }

    private void includeProperties(Path file, String prefix) throws SourceException {
        for (Setting setting : new PropertiesFile(file, findings).read()) {
            String place = setting.origin().place();
            requireDepth(place, CharMatcher.is('.').countIn(setting.name()));
            List<Token> value =
                    Lists.newArrayList(new Token(Kind.QUOTED, ConfigUtil.quoteString(setting.text()), place));
            add(new HoconField(prefix + setting.name(), "=", List.of(), place, prefix), value);
        }
    }

    private static String textOf(Token token) throws SourceException {
        try {
            return token.kind() == Kind.QUOTED
                    ? ConfigFactory.parseString("text=" + token.text()).getString("text")
                    : token.text();
        } catch (ConfigException e) {
            throw new SourceException(token.place(), "a name in quotes has a backslash that is not doubled");
        }
    }

    private static void requireDepth(String place, int depth) throws SourceException {
        if (depth > MAX_NESTING) {
            throw new SourceException(place, "the nesting is too deep; the limit is " + MAX_NESTING + " levels");
        }
    }
}
