package io.klamm.log.dirs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.core.identity.StoredIdentity;
import io.klamm.log.disk.CheckpointFile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log dirs' {@code meta.properties}, and the incarnations that have run on them. Its monitor guards it. */
public final class DirIdentity implements StoredIdentity {

    private static final String INCARNATIONS = ".klamm-incarnations";
    private static final String LINEAGE = ".klamm-lineage";
    private static final int KEPT_INCARNATIONS = 8;
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    private final LogDirs dirs;
    private @Nullable List<String> lineage;

    private interface Step {
        void on(LogDir dir) throws IOException;
    }

    @Inject
    public DirIdentity(LogDirs dirs) {
        this.dirs = dirs;
    }

    @Override
    public synchronized OptionalInt brokerId() {
        return metaFiles().brokerId();
    }

    @Override
    public synchronized Optional<String> clusterId() {
        return metaFiles().clusterId();
    }

    @Override
    public synchronized Set<String> topics() {
        Set<String> topics = new HashSet<>();
        onEach(dir -> FolderName.liveIn(dir.path()).forEach(partition -> topics.add(partition.topic())));
        return topics;
    }

    @Override
    public synchronized void store(String clusterId, int brokerId) {
        settleLineage();
        onEach(dir -> {
            Properties meta = MetaFiles.read(dir.path());
            if (!meta.containsKey("cluster.id") || !meta.containsKey("broker.id")) {
                write(
                        dir,
                        MetaFiles.FILE,
                        UTF_8.encode("version=0\nbroker.id=" + brokerId + "\ncluster.id=" + clusterId + "\n"));
            }
        });
        if (dirs.all().size() > 1) {
            onEach(dir -> write(dir, KnownDirs.FILE, KnownDirs.format(dirs.all())));
        }
    }

    @Override
    public synchronized Set<String> incarnations() {
        Set<String> all = new HashSet<>();
        onEach(dir -> all.addAll(incarnationsOf(dir)));
        return all;
    }

    @Override
    public boolean hasRegistered() {
        return dirs.online().stream().anyMatch(dir -> Files.exists(dir.path().resolve(INCARNATIONS)));
    }

    @Override
    public synchronized Set<String> lineage() {
        return Set.copyOf(settleLineage());
    }

    /** The first call must come before the logs are recovered, which removes the marks of a clean stop. */
    private List<String> settleLineage() {
        if (lineage == null) {
            List<List<String>> byDir = new ArrayList<>();
            onEach(dir -> byDir.add(lineageOf(dir)));
            lineage = byDir.stream()
                    .limit(1)
                    .flatMap(List::stream)
                    .filter(name -> byDir.stream().allMatch(names -> names.contains(name)))
                    .toList();
        }
        return lineage;
    }

    private static List<String> lineageOf(LogDir dir) throws IOException {
        Path file = dir.path().resolve(LINEAGE);
        if (Files.exists(file) && !Files.exists(dir.path().resolve(LogDir.CLEAN_STOP))) {
            // Or a clean stop of this very boot would vouch for the crash before it.
            dir.disk().delete(file);
            dir.disk().syncFolder(dir.path());
        }
        return CheckpointFile.read(file, 1, words -> words.get(0)).orElse(List.of());
    }

    @Override
    public synchronized void rememberIncarnation(String incarnation) {
        List<String> longer = Stream.concat(Stream.of(incarnation), settleLineage().stream())
                .limit(KEPT_INCARNATIONS)
                .toList();
        lineage = longer;
        onEach(dir -> {
            // A lineage that a crash takes counts for nothing anyway.
            dir.disk().replace(dir.path().resolve(LINEAGE), CheckpointFile.format(longer));
            String place = placeOf(dir);
            List<String> lines = Stream.concat(Stream.of(incarnation), incarnationsOf(dir).stream())
                    .limit(KEPT_INCARNATIONS)
                    .map(name -> name + " " + place)
                    .toList();
            write(dir, INCARNATIONS, CheckpointFile.format(lines));
        });
    }

    private MetaFiles metaFiles() {
        Map<Path, Properties> byDir = new LinkedHashMap<>();
        onEach(dir -> byDir.put(dir.path(), MetaFiles.read(dir.path())));
        return new MetaFiles(byDir);
    }

    private static List<String> incarnationsOf(LogDir dir) throws IOException {
        String place = placeOf(dir);
        return CheckpointFile.read(dir.path().resolve(INCARNATIONS), 2, words -> words).orElse(List.of()).stream()
                .filter(words -> words.get(1).equals(place))
                .map(words -> words.get(0))
                .toList();
    }

    /** Differs for a copy of the dir, on this machine or on a clone of it. */
    private static String placeOf(LogDir dir) throws IOException {
        Object fileKey =
                Files.readAttributes(dir.path(), BasicFileAttributes.class).fileKey();
        String place = (fileKey == null ? dir.path().toRealPath() : fileKey)
                + (Files.isReadable(BOOT_ID) ? Files.readString(BOOT_ID) : "");
        return UUID.nameUUIDFromBytes(place.getBytes(UTF_8)).toString();
    }

    private static void write(LogDir dir, String name, ByteBuffer content) throws IOException {
        dir.disk().replaceSynced(dir.path().resolve(name), content);
        dir.disk().syncFolder(dir.path());
    }

    private void onEach(Step step) {
        for (LogDir dir : dirs.online()) {
            try {
                step.on(dir);
            } catch (IOException e) {
                dir.health().report(e);
            }
        }
    }
}
