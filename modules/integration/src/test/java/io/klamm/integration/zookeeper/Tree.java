package io.klamm.integration.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.integration.fixture.ExternalZooKeeper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** The znodes as text, with single quotes in place of JSON's double ones. */
final class Tree implements AutoCloseable {
    private final ZooKeeper client;

    Tree(String connectString) throws IOException {
        client = ExternalZooKeeper.connect(connectString);
    }

    String read(String path) throws KeeperException, InterruptedException {
        return new String(client.getData(path, false, null), UTF_8).replace('"', '\'');
    }

    /** Null if there is no such znode. */
    Stat stat(String path) throws KeeperException, InterruptedException {
        return client.exists(path, false);
    }

    List<String> children(String path) throws KeeperException, InterruptedException {
        return client.getChildren(path, false);
    }

    void create(String path, String text) throws KeeperException, InterruptedException {
        client.create(path, bytes(text), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
    }

    /** In one transaction. They go when this is closed. */
    void createEphemeral(Map<String, String> textByPath) throws KeeperException, InterruptedException {
        client.multi(textByPath.entrySet().stream()
                .map(node -> Op.create(
                        node.getKey(), bytes(node.getValue()), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL))
                .toList());
    }

    void set(String path, String text) throws KeeperException, InterruptedException {
        client.setData(path, bytes(text), -1);
    }

    private static byte[] bytes(String text) {
        return text == null ? null : text.replace('\'', '"').getBytes(UTF_8);
    }

    @Override
    public void close() {
        try {
            client.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
