package io.klamm.doctor.rules;

import static java.util.Comparator.comparing;

import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the doctor has to say of a cluster.
 *
 * @param findings the gravest first
 * @param unchecked what could not be looked at, each with the checks that it leaves incomplete
 * @param passed the checks that were made in full and found nothing
 */
public record Report(
        String clusterId,
        int brokers,
        int topics,
        long partitions,
        int groups,
        List<Finding> findings,
        List<Gap> unchecked,
        List<String> passed) {
    private static final int MAX_FINDINGS_OF_A_CHECK = 20;

    /** Why some checks could not be made in full. */
    public record Gap(String why, List<String> checks) {}

    /** {@code connection} is the options by which the commands that it advises reach the cluster. */
    public static Report of(Facts facts, List<String> connection) {
        List<Finding> findings = new ArrayList<>();
        Map<String, List<String>> gaps = new LinkedHashMap<>();
        List<String> passed = new ArrayList<>();
        for (Check check : Check.values()) {
            Verdict verdict = check.judge(facts, Words.shell(connection));
            verdict.findings.stream()
                    .sorted(comparing(Finding::severity))
                    .limit(MAX_FINDINGS_OF_A_CHECK)
                    .forEach(findings::add);
            if (verdict.findings.size() > MAX_FINDINGS_OF_A_CHECK) {
                verdict.cannotTell(
                        "only " + MAX_FINDINGS_OF_A_CHECK + " of " + verdict.findings.size() + " findings are shown");
            }
            verdict.gaps.forEach(
                    why -> gaps.computeIfAbsent(why, first -> new ArrayList<>()).add(check.label));
            if (verdict.findings.isEmpty() && verdict.gaps.isEmpty()) {
                passed.add(check.label);
            }
        }
        findings.sort(comparing(Finding::severity));
        Layout layout = facts.layout();
        return new Report(
                layout.clusterId(),
                layout.brokers().size(),
                layout.topics().size(),
                layout.partitions().count(),
                facts.groups().size(),
                findings,
                gaps.entrySet().stream()
                        .map(gap -> new Gap(Words.sentence(gap.getKey()), gap.getValue()))
                        .toList(),
                passed);
    }

    /** For a terminal. */
    public String text() {
        StringBuilder text = new StringBuilder("Cluster %s: %s, %s, %s, %s\n"
                .formatted(
                        clusterId,
                        Words.count(brokers, "broker"),
                        Words.count(topics, "topic"),
                        Words.count(partitions, "partition"),
                        Words.count(groups, "group")));
        for (Finding finding : findings) {
            text.append("\n%s [%s] %s\n  Why: %s\n  Do:  %s\n"
                    .formatted(finding.severity(), finding.check(), finding.what(), finding.why(), finding.remedy()));
            finding.commands()
                    .forEach(command -> text.append("         ").append(command).append('\n'));
        }
        unchecked.forEach(gap ->
                text.append("\nNOT CHECKED [%s]\n  Why: %s\n".formatted(String.join(", ", gap.checks()), gap.why())));
        if (!passed.isEmpty()) {
            text.append("\nPassed: ").append(String.join(", ", passed)).append('\n');
        }
        return text.append(summary()).append('\n').toString();
    }

    private String summary() {
        String found = findings.isEmpty() ? "Nothing is wrong" : Words.count(findings.size(), "finding");
        return found + (unchecked.isEmpty() ? "." : " in what could be checked.");
    }
}
