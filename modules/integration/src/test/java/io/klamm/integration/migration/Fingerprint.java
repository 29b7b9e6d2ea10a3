package io.klamm.integration.migration;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.klamm.integration.fixture.ExternalZooKeeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** All that can be known of some files and znodes, to show that nothing has changed. */
final class Fingerprint {
    private Fingerprint() {}

    static Map<String, String> ofFiles(Path root) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.toList()) {
                Object content = Files.isDirectory(path)
                        ? "folder"
                        : MoreFiles.asByteSource(path).hash(Hashing.sha256());
                files.put(path.toString(), content + " " + Files.getLastModifiedTime(path));
            }
        }
        return files;
    }

    /** A znode's stat also shows a child that came and went. */
    static Map<String, String> ofZnodes(String connectString) throws Exception {
        Map<String, String> znodes = new TreeMap<>();
        ZooKeeper client = ExternalZooKeeper.connect(connectString);
        try {
            for (String path : ZKUtil.listSubTreeBFS(client, "/")) {
                Stat stat = new Stat();
                byte[] data = client.getData(path, false, stat);
                znodes.put(path, Arrays.toString(data) + stat);
            }
        } finally {
            client.close();
        }
        return znodes;
    }
}
