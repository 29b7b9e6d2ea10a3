package io.klamm.cli.config;

import io.klamm.broker.adopt.AdoptionCheck;
import io.klamm.broker.adopt.Report;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code klamm adopt --check}: a dry run of taking over a Kafka broker. The takeover itself is a plain start. */
@Command(
        name = "adopt",
        description =
                "Reports what would not carry over from the Kafka broker that FILE describes. It changes nothing.")
public final class AdoptCommand implements Callable<Integer>, Report {
    private final Verdict verdict = new Verdict();
    private final Set<String> errors = new HashSet<>();
    private int warnings;

    @Option(names = "--check", required = true, description = "Only reads. To take over, run klamm start FILE.")
    boolean check;

    @Mixin
    private ConfigInput input = new ConfigInput();

    AdoptCommand() {}

    @Override
    public Integer call() {
        if (verdict.of(() -> new AdoptionCheck(input.load(this::warn), this).run()) != Verdict.DONE) {
            return Verdict.REFUSED;
        }
        verdict.out.println((errors.isEmpty() ? "Klamm can take this broker over" : "Put the errors right first") + ": "
                + errors.size() + " error(s), " + warnings + " warning(s). Nothing was changed.");
        return errors.isEmpty() ? Verdict.DONE : Verdict.REFUSED;
    }

    @Override
    public void error(String sentence) {
        // Several parts of the check can stumble over one fault.
        if (errors.add(sentence)) {
            verdict.error(sentence);
        }
    }

    @Override
    public void warn(String sentence) {
        warnings++;
        verdict.warn(sentence);
    }

    @Override
    public void found(String sentence) {
        verdict.out.println(sentence);
    }
}
