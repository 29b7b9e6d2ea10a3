package io.klamm.core.tags;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.junit.jupiter.api.Test;

class VitalsTest {
    @Test
    void payloadThatEndsBeforeTheByteCountersIsStillRead() {
        DescribeClusterResponseData reply = new DescribeClusterResponseData();
        KlammTag.write(reply, out -> {
            out.writeInt(3);
            out.writeLong(1_000);
            out.writeInt(0);
        });

        assertThat(Vitals.in(reply)).contains(new Vitals(3, 1_000, List.of(), 0, 0));
    }
}
