package io.klamm.metadata.session;

import com.google.common.base.Utf8;
import io.klamm.core.text.UserText;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znodes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.jspecify.annotations.Nullable;

/** One operation of a ZooKeeper transaction, as a value that plans can return and tests can compare. */
public record Write(Kind kind, String path, @Nullable String text, int version) {
    public static final int ANY_VERSION = -1;

    /** Headers, an ACL and a chroot, in the request or in the transaction log. */
    private static final int OVERHEAD_BYTES = 128;

    /** What a write does to its path. */
    public enum Kind {
        CHECK,
        CREATE,
        CREATE_EPHEMERAL,
        CREATE_SEQUENTIAL,
        SET,
        DELETE
    }

    public static Write check(String path, int version) {
        return new Write(Kind.CHECK, path, null, version);
    }

    public static Write checkExists(String path) {
        return check(path, ANY_VERSION);
    }

    public static Write create(String path, @Nullable String text) {
        return new Write(Kind.CREATE, path, text, ANY_VERSION);
    }

    public static Write createEphemeral(String path, @Nullable String text) {
        return new Write(Kind.CREATE_EPHEMERAL, path, text, ANY_VERSION);
    }

    public static Write createSequential(String pathPrefix, String text) {
        return new Write(Kind.CREATE_SEQUENTIAL, pathPrefix, text, ANY_VERSION);
    }

    /** Goes with each change of a znode under {@code /config}. */
    public static Write noticeOf(String configPath) {
        return createSequential(Znodes.CONFIG_CHANGES + "/config_change_", ConfigNode.changeNotice(configPath));
    }

    public static Write set(String path, @Nullable String text, int version) {
        return new Write(Kind.SET, path, text, version);
    }

    public static Write delete(String path) {
        return delete(path, ANY_VERSION);
    }

    public static Write delete(String path, int version) {
        return new Write(Kind.DELETE, path, null, version);
    }

    public static long sizeBytes(List<Write> writes) {
        long sizeBytes = 0;
        for (Write write : writes) {
            sizeBytes +=
                    OVERHEAD_BYTES + Utf8.encodedLength(write.path) + (write.text == null ? 0 : write.data().length);
        }
        return sizeBytes;
    }

    private byte[] data() {
        return String.valueOf(text).getBytes(StandardCharsets.UTF_8);
    }

    Op toOp(ZnodeAcls acls) {
        byte[] data = text == null ? null : data();
        return switch (kind) {
            case CHECK -> Op.check(path, version);
            case CREATE -> Op.create(path, data, acls.of(path), CreateMode.PERSISTENT);
            case CREATE_EPHEMERAL -> Op.create(path, data, acls.of(path), CreateMode.EPHEMERAL);
            case CREATE_SEQUENTIAL -> Op.create(path, data, acls.of(path), CreateMode.PERSISTENT_SEQUENTIAL);
            case SET -> Op.setData(path, data, version);
            case DELETE -> Op.delete(path, version);
        };
    }

    /** Leaves out the text, which may hold a secret. */
    @Override
    public String toString() {
        return kind + " " + UserText.quote(path);
    }
}
