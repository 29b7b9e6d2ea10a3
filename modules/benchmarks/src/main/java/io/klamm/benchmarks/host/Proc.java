package io.klamm.benchmarks.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Linux's {@code /proc} says about the machine and about a whole process. */
public final class Proc {
    /** Where user time stands in a process's {@code stat}, after its name. System time and the children's two follow. */
    private static final int USER_TIME = 11;

    private Proc() {}

    public static double cpuSeconds(long pid) throws IOException {
        return seconds(stat(pid), USER_TIME, USER_TIME + 1);
    }

    public static double residentMegabytes(long pid) throws IOException {
        return Long.parseLong(find(pid + "/status", "VmRSS:\\s+(\\d+)")) / 1024.0;
    }

    /** The machine's CPU time that is neither this process's nor that of its finished children. */
    public static double othersCpuSeconds() throws IOException {
        String[] machine = find("stat", "cpu +(.*)").split(" ", -1);
        String[] own = stat(ProcessHandle.current().pid());
        // User, nice, system and the two kinds of interrupt; idling and waiting lie between them.
        return seconds(machine, 0, 1, 2, 5, 6) - seconds(own, USER_TIME, USER_TIME + 1, USER_TIME + 2, USER_TIME + 3);
    }

    /** The hardware, the kernel and the JDK, in one line. */
    public static String describeMachine() throws IOException {
        Matcher model = Pattern.compile("model name\\s*: (.*)").matcher(Files.readString(Path.of("/proc/cpuinfo")));
        return String.format(
                Locale.ROOT,
                "%d cores of %s, %.0f GiB, Linux %s, at most %s open files, %s %s",
                Runtime.getRuntime().availableProcessors(),
                model.find() ? model.group(1) : System.getProperty("os.arch"),
                Long.parseLong(find("meminfo", "MemTotal:\\s+(\\d+)")) / (double) (1 << 20),
                System.getProperty("os.version"),
                find("self/limits", "Max open files +(\\S+)"),
                System.getProperty("java.vm.name"),
                Runtime.version());
    }

    private static String[] stat(long pid) throws IOException {
        return find(pid + "/stat", ".*\\) (.*)").split(" ", -1);
    }

    private static double seconds(String[] fields, int... indexes) {
        return CpuReading.TICK_SECONDS
                * Arrays.stream(indexes)
                        .mapToLong(index -> Long.parseLong(fields[index]))
                        .sum();
    }

    private static String find(String file, String pattern) throws IOException {
        Matcher matcher = Pattern.compile(pattern).matcher(Files.readString(Path.of("/proc", file)));
        if (!matcher.find()) {
            throw new IOException("/proc/" + file + " has nothing like " + pattern);
        }
        return matcher.group(1);
    }
}
