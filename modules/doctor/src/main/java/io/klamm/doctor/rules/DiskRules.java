package io.klamm.doctor.rules;

import static java.util.stream.Collectors.joining;

import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.LogDir;
import java.util.Map;
import java.util.TreeMap;

/** Log dirs that have failed, or that will soon be full. */
final class DiskRules {
    private static final double LOW_SHARE = 0.10;
    private static final double CRITICAL_SHARE = 0.03;

    /** Room that is ample on any volume, however full of other things, unless the logs are over four times as large. */
    private static final long AMPLE_BYTES = 10L << 30;

    private static final int LARGEST_TOPICS = 3;

    private DiskRules() {}

    static void judge(Facts facts, Verdict verdict) {
        for (LogDir dir : facts.logDirs()) {
            String name = "log dir " + dir.path() + " of broker " + dir.brokerId();
            if (!dir.online()) {
                verdict.critical(
                        "The " + name + " has failed",
                        "It went offline at an I/O error, which the broker's log names. Its replicas serve nobody.",
                        "Repair or mount the disk, and restart the broker.");
            } else if (dir.totalBytes() <= 0) {
                verdict.cannotTell("the " + name + " did not tell its size");
            } else if (dir.usableBytes() < dir.totalBytes() * LOW_SHARE
                    && dir.usableBytes() < Math.max(AMPLE_BYTES, dir.logBytes() / 4)) {
                nearlyFull(dir, name, verdict);
            }
        }
    }

    private static void nearlyFull(LogDir dir, String name, Verdict verdict) {
        Map<String, Long> byTopic = new TreeMap<>();
        dir.replicaBytes().forEach((replica, bytes) -> byTopic.merge(replica.topic(), bytes, Long::sum));
        String largest = byTopic.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(LARGEST_TOPICS)
                .map(topic -> topic.getKey() + " (" + Words.bytes(topic.getValue()) + ")")
                .collect(joining(", "));
        String what =
                "The disk under the " + name + " is " + (100 - dir.usableBytes() * 100 / dir.totalBytes()) + "% full";
        String why = "It has " + Words.bytes(dir.usableBytes()) + " left of " + Words.bytes(dir.totalBytes())
                + ", and a full disk refuses writes. The logs take " + Words.bytes(dir.logBytes())
                + (largest.isEmpty() ? "." : ", led by " + largest + ".");
        String remedy =
                "Free or add space, lower retention.ms or retention.bytes of the large topics, or move replicas away. This lists their sizes.";
        String command = verdict.command("kafka-log-dirs", "--describe", "--broker-list", dir.brokerId());
        if (dir.usableBytes() < dir.totalBytes() * CRITICAL_SHARE) {
            verdict.critical(what, why, remedy, command);
        } else {
            verdict.warn(what, why, remedy, command);
        }
    }
}
