package io.klamm.cli.speed;

import io.klamm.cli.Version;
import io.klamm.cli.logging.ToolLogging;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Utils;

/**
 * Loads the classes that the tools usually need, so that {@code bin/klamm-tools.sh} can have the JVM list and archive
 * them. It talks only to a socket of its own, which never answers.
 */
public final class Rehearsal {
    /** What a run that gets no answer does not come to. */
    private static final Pattern WANTED = Pattern.compile(
            "(io/klamm/(tools/.+|config/.+|metadata/(session|znode|mirror)/.+)"
                    + "|org/apache/kafka/common/message/(ApiVersions|Metadata|ResponseHeader|Describe(Cluster|Configs|Topic)).+"
                    + "|org/apache/kafka/(clients(/admin|/admin/internals|/producer|/producer/internals)?"
                    + "|common(/feature|/internals|/network|/protocol|/protocol/types|/requests|/utils|/utils/internals)?)/[^/]+)\\.class");

    private Rehearsal() {}

    /** The one argument is the folder of the jars. */
    public static void main(String[] arguments) throws IOException {
        ToolLogging.turnOff();
        HeadStart.forTool();
        try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            String address = Utils.formatAddress(silent.getInetAddress().getHostAddress(), silent.getLocalPort());
            Tools tools = new Tools(Terminal.ofProcess(), Version::text);
            tools.run(
                    "kafka-topics",
                    List.of(
                            "--bootstrap-server",
                            address,
                            "--list",
                            "--command-property",
                            "default.api.timeout.ms=500"));
            tools.run(
                    "kafka-acls",
                    List.of(
                            "--zookeeper",
                            address,
                            "--list",
                            "--authorizer-properties",
                            "zookeeper.connection.timeout.ms=200"));
        }
        // The first reply would build this table, with a lambda and an exception for each error.
        Errors.forCode(Errors.NONE.code());
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(arguments[0]), "{klamm,kafka}-*.jar")) {
            for (Path path : jars) {
                try (JarFile jar = new JarFile(path.toFile())) {
                    jar.stream()
                            .map(JarEntry::getName)
                            .filter(WANTED.asMatchPredicate())
                            .forEach(Rehearsal::load);
                }
            }
        }
        System.exit(0);
    }

    private static void load(String entry) {
        try {
            Class.forName(
                    entry.substring(0, entry.lastIndexOf('.')).replace('/', '.'),
                    false,
                    Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The class path lacks " + entry, e);
        }
    }
}
