package io.klamm.log.disk;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.fixture.FaultyDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenFilesTest {
    @Test
    void beyondTheLimitTheEldestUnusedFileClosesAndOpensAgainWhenNeeded(@TempDir Path root) throws IOException {
        FaultyDisk disk = new FaultyDisk(root);
        OpenFiles three = new OpenFiles(3);
        List<SharedFile> files = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            files.add(new SharedFile(disk, Files.createFile(root.resolve("f" + i)), true, three));
        }
        assertThat(files.get(0).retain()).isTrue();
        FileChannel inUse = files.get(0).channel();

        for (int i = 0; i < files.size(); i++) {
            files.get(i).write(ByteBuffer.wrap(new byte[] {(byte) i}), 0);
            assertThat(disk.openChannels()).isLessThanOrEqualTo(3);
        }

        assertThat(inUse.isOpen()).isTrue();
        files.get(0).release();
        for (int i = 0; i < files.size(); i++) {
            ByteBuffer read = ByteBuffer.allocate(1);
            files.get(i).read(read, 0);
            assertThat(read.get(0)).isEqualTo((byte) i);
        }
        files.forEach(SharedFile::retire);
        assertThat(disk.openChannels()).isZero();
    }
}
