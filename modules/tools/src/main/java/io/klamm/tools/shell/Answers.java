package io.klamm.tools.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.cli.CliWrapperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** The commands that read znodes, with their answers as values for {@code --json}. */
final class Answers {
    /** The letters of each one's flags. */
    private static final Map<String, String> FLAGS = Map.of(
            "ls", "swR", "get", "swb", "stat", "w", "getAcl", "s", "getEphemerals", "", "getAllChildrenNumber", "");

    private record Entry(String scheme, String id, String permissions) {}

    private final ZooKeeper client;
    private final String name;
    private final String flags;
    private final List<String> operands;
    private Stat stat = new Stat();

    /** {@code words} are a command that it {@link #knows}, and that ZooKeeper's library has parsed. */
    Answers(ZooKeeper client, List<String> words) {
        this.client = client;
        name = words.get(0);
        flags = words.stream()
                .filter(word -> word.startsWith("-"))
                .map(word -> word.substring(1))
                .collect(joining());
        operands = words.stream().skip(1).filter(word -> !word.startsWith("-")).toList();
    }

    static boolean knows(String name) {
        return FLAGS.containsKey(name);
    }

    Map<String, @Nullable Object> read() throws InterruptedException {
        for (char flag : Lists.charactersOf(flags)) {
            if (FLAGS.getOrDefault(name, "").indexOf(flag) < 0) {
                throw new ToolException(name + " -" + flag + " cannot be used with --json.");
            }
        }
        String path = operands.isEmpty() ? "/" : operands.get(0);
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("path", path);
        try {
            fill(answer, path);
        } catch (KeeperException failure) {
            throw new ToolException(String.valueOf(new CliWrapperException(failure).getMessage()));
        }
        if (has("s") || name.equals("stat")) {
            answer.put("stat", fieldsOf(stat));
        }
        return answer;
    }

    private void fill(Map<String, @Nullable Object> answer, String path) throws KeeperException, InterruptedException {
        // Before there was -w, any word after the path asked for a watch.
        boolean watch = has("w") || operands.size() > 1;
        switch (name) {
            case "ls" -> {
                answer.put("children", sorted(client.getChildren(path, watch, stat)));
                if (has("R")) {
                    List<String> tree = new ArrayList<>();
                    ZKUtil.visitSubTreeDFS(client, path, watch, (code, node, context, same) -> tree.add(node));
                    answer.put("tree", tree);
                }
            }
            case "get" ->
                answer.put(
                        "data",
                        Optional.ofNullable(client.getData(path, watch, stat)).map(this::textOf));
            case "stat" -> {
                Stat found = client.exists(path, watch);
                if (found == null) {
                    throw new KeeperException.NoNodeException(path);
                }
                stat = found;
            }
            case "getAcl" ->
                answer.put(
                        "acl",
                        client.getACL(path, stat).stream()
                                .map(acl -> new Entry(
                                        acl.getId().getScheme(),
                                        acl.getId().getId(),
                                        ZKUtil.getPermString(acl.getPerms())))
                                .toList());
            case "getEphemerals" -> answer.put("ephemerals", sorted(client.getEphemerals(path)));
            default -> answer.put("descendants", client.getAllChildrenNumber(path));
        }
    }

    private boolean has(String flag) {
        return flags.contains(flag);
    }

    private String textOf(byte[] data) {
        return has("b") ? Base64.getEncoder().encodeToString(data) : new String(data, UTF_8);
    }

    private static List<String> sorted(List<String> names) {
        return names.stream().sorted().toList();
    }

    /** By the names of the text. Ids are in hexadecimal as there, since many parsers would round them as numbers. */
    private static Map<String, Object> fieldsOf(Stat stat) {
        return ImmutableMap.<String, Object>builder()
                .put("cZxid", hex(stat.getCzxid()))
                .put("ctime", stat.getCtime())
                .put("mZxid", hex(stat.getMzxid()))
                .put("mtime", stat.getMtime())
                .put("pZxid", hex(stat.getPzxid()))
                .put("cversion", stat.getCversion())
                .put("dataVersion", stat.getVersion())
                .put("aclVersion", stat.getAversion())
                .put("ephemeralOwner", hex(stat.getEphemeralOwner()))
                .put("dataLength", stat.getDataLength())
                .put("numChildren", stat.getNumChildren())
                .buildOrThrow();
    }

    private static String hex(long id) {
        return "0x" + Long.toHexString(id);
    }
}
