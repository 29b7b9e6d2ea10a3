package io.klamm.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.host.Proc;
import io.klamm.benchmarks.host.Sandbox;
import io.klamm.benchmarks.report.Results;
import io.klamm.benchmarks.report.SuiteResult;
import io.klamm.benchmarks.servers.Distribution;
import io.klamm.benchmarks.servers.KafkaJars;
import io.klamm.benchmarks.servers.SelfSigned;
import io.klamm.benchmarks.servers.Unpacked;
import io.klamm.benchmarks.servers.Venue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the race. */
@CommandLine.Command(
        name = "race",
        sortOptions = false,
        showDefaultValues = true,
        description =
                "Races brokers on this machine, and writes a table and a plot. The script takes --no-build as its first argument.")
public final class Race implements Callable<Integer> {
    private static final String LAST_WITH_ZOOKEEPER = "3.9.2";
    private static final String CURRENT_KAFKA = "4.4.0";

    @Parameters(
            paramLabel = "ENTRANT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description =
                    "A Kafka version, or the folder of a distribution. The last is compared with the best of the others. Without any: "
                            + LAST_WITH_ZOOKEEPER + ", " + CURRENT_KAFKA + " and this checkout's tarball.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "NAME",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Suites or workloads to run, rather than all.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--rounds", description = "The most rounds.")
    private int rounds = 5;

    @Option(names = "--warm", description = "Multiplies the warm-up allowances; 0 for no warm-up.")
    private double warmth = 1;

    @Option(
            names = "--seconds",
            description = "The time limit of each suite, in place of its own. The first round always runs.")
    private @Nullable Integer seconds;

    @Option(names = "--out", description = "The folder for samples, table and plot.")
    private Path out = Path.of(System.getProperty("race.target", "target"), "race");

    @Option(names = "--cache", description = "The folder for Kafka's jars.")
    private Path cache = Path.of(System.getProperty("user.home"), ".cache", "klamm", "race");

    @Option(names = "--report", description = "Runs nothing, and makes table and plot from the samples that are there.")
    private boolean reportOnly;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    private Race() {}

    public static void main(String[] arguments) {
        // Kafka's consumer would log through SLF4J, which complains that nothing listens.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.exit(new CommandLine(new Race())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println(
                            failure instanceof IllegalArgumentException ? failure.getMessage() : failure.toString());
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Results results = new Results(out, Suites.ALL.stream().map(Suite::name).toList());
        boolean completed = reportOnly || race(results);
        System.out.println(results.report());
        System.err.println("The table and the plot are in " + out);
        return completed ? 0 : 1;
    }

    private boolean race(Results results) throws IOException {
        checkArgument(rounds >= 1, "--rounds is %s; it must be at least 1", rounds);
        checkArgument(warmth >= 0, "--warm is %s; it must be at least 0", warmth);
        checkArgument(seconds == null || seconds >= 1, "--seconds is %s; it must be at least 1", seconds);
        Heat.Terms terms = new Heat.Terms(Suites.workloadsOf(only), rounds, warmth);
        boolean completed = true;
        try (Sandbox sandbox = new Sandbox()) {
            List<Distribution> entrants = entrants(sandbox);
            Venue venue = new Venue(
                    sandbox, KafkaJars.fetch(LAST_WITH_ZOOKEEPER, cache, sandbox), SelfSigned.create(sandbox));
            for (Suite suite : Suites.ALL) {
                List<Distribution> admitted = suite.admit(entrants);
                if (!admitted.isEmpty() && suite.workloads().stream().anyMatch(terms::includes)) {
                    Heat heat = new Heat(admitted, venue, terms, requireNonNullElse(seconds, suite.defaultSeconds()));
                    completed &= run(suite, heat, results);
                }
            }
        }
        return completed;
    }

    /** A suite that fails keeps its samples, marked as void, and the next one runs. */
    private static boolean run(Suite suite, Heat heat, Results results) throws IOException {
        Moment started = Moment.now();
        double othersBefore = Proc.othersCpuSeconds();

        try {
            suite.run(heat);
        } catch (IOException | RuntimeException e) {
            heat.fail("the suite", e);
        }
        double took = started.secondsSince();
        double busy = 100
                * (Proc.othersCpuSeconds() - othersBefore)
                / took
                / Runtime.getRuntime().availableProcessors();
        List<String> names = heat.entrants.stream().map(Distribution::name).toList();
        results.save(new SuiteResult(
                suite.name(), names, Proc.describeMachine(), took, Math.max(0, busy), heat.failures, heat.samples));
        System.err.println(suite.name() + " took " + Math.round(took) + " s");
        return heat.failures.isEmpty();
    }

    private List<Distribution> entrants(Sandbox sandbox) throws IOException {
        String tarball =
                Path.of(System.getProperty("race.target", "target"), "klamm").toString();
        List<Distribution> entrants = new ArrayList<>();
        for (String word : words.isEmpty() ? List.of(LAST_WITH_ZOOKEEPER, CURRENT_KAFKA, tarball) : words) {
            Distribution entrant = KafkaJars.VERSION.matcher(word).matches()
                    ? KafkaJars.fetch(word, cache, sandbox)
                    : Unpacked.at(Path.of(word));
            checkArgument(
                    entrants.stream().noneMatch(other -> other.name().equals(entrant.name())),
                    "Two entrants are named \"%s\"; each needs a name of its own",
                    entrant.name());
            entrants.add(entrant);
        }
        return entrants;
    }
}
