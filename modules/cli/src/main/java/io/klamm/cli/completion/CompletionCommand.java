package io.klamm.cli.completion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.klamm.tools.frame.Commands;
import io.klamm.tools.frame.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** {@code klamm completion}: a table of every command's words, and a few lines of shell that look it up. */
@Command(name = "completion", description = "Prints the completion for bash. Load it with: source <(klamm completion)")
public final class CompletionCommand implements Runnable {
    private static final String SCRIPT = """
            _klamm_words() {
              case $1 in
            %s    *) return 1 ;;
              esac
            }

            _klamm() {
              local command=${COMP_WORDS[0]##*/} word
              command=${command%%.sh}
              for word in "${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
                if _klamm_words "$command $word" >/dev/null; then command="$command $word"; fi
              done
              # After a flag that takes a value the shell offers files, unless the values are few.
              word=${COMP_WORDS[COMP_CWORD - 1]}
              COMPREPLY=($(compgen -W "$(_klamm_words "$command=$word" || _klamm_words "$command")" -- "${COMP_WORDS[COMP_CWORD]}"))
            }

            complete -o default -F _klamm %s
            """;

    @Spec
    @Nullable
    CommandSpec spec;

    CompletionCommand() {}

    @Override
    public void run() {
        CommandLine klamm = requireNonNull(spec).root().commandLine();
        Tools.listIn(klamm);
        StringBuilder cases = new StringBuilder();
        addCases(List.of("klamm"), klamm.getCommandSpec(), cases);
        Stream<String> scripts = Commands.ALL.stream()
                .map(Commands.Entry::script)
                .filter(Objects::nonNull)
                .flatMap(script -> Stream.of(script, script + ".sh"));
        System.out.print(SCRIPT.formatted(
                cases, Stream.concat(Stream.of("klamm"), scripts).collect(joining(" "))));
    }

    /** {@code paths} are the ways to call the command, such as {@code klamm topics} and {@code kafka-topics}. */
    private static void addCases(List<String> paths, CommandSpec command, StringBuilder cases) {
        List<OptionSpec> options =
                command.options().stream().filter(option -> !option.hidden()).toList();
        Stream<String> flags =
                options.stream().flatMap(option -> Stream.of(option.names())).filter(name -> name.startsWith("--"));
        addCase(paths.stream(), Stream.concat(command.subcommands().keySet().stream(), flags), cases);
        for (OptionSpec option : options) {
            if (option.arity().min() > 0) {
                Iterable<String> values = requireNonNullElse(option.completionCandidates(), List.of());
                addCase(
                        paths.stream().flatMap(path -> Stream.of(option.names()).map(name -> path + "=" + name)),
                        Streams.stream(values).map(value -> value.toLowerCase(Locale.ROOT)),
                        cases);
            }
        }
        command.subcommands().forEach((name, subcommand) -> {
            List<String> below = new ArrayList<>(
                    paths.stream().map(path -> path + " " + name).toList());
            Commands.named(name)
                    .filter(entry -> command.parent() == null)
                    .map(Commands.Entry::script)
                    .ifPresent(below::add);
            addCases(below, subcommand.getCommandSpec(), cases);
        });
    }

    private static void addCase(Stream<String> keys, Stream<String> words, StringBuilder cases) {
        cases.append(keys.collect(joining("' | '", "    '", "') ")))
                .append(words.collect(joining(" ", "echo '", "' ;;\n")));
    }
}
