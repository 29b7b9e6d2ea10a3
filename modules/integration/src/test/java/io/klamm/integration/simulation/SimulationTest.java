package io.klamm.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.klamm.seeds.Seeds;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Drives the production controller plans and replication through seeded fault schedules, on virtual time. */
class SimulationTest {
    private static final int SCHEDULES = 1_000;

    private final Logger logger = (Logger) LoggerFactory.getLogger("io.klamm");
    private final @Nullable Level usualLevel = logger.getLevel();
    private final Multiset<Reached> reached = EnumMultiset.create(Reached.class);

    @BeforeEach
    void silenceTheBrokers() {
        logger.setLevel(Level.OFF);
    }

    @AfterEach
    void restoreLogging() {
        logger.setLevel(usualLevel);
    }

    @Test
    void nothingCommittedIsLostAndTheClusterHeals() {
        Seeds.forEach(SCHEDULES, random -> new Schedule(random, reached).run());

        if (Integer.getInteger("klamm.runs", SCHEDULES) >= SCHEDULES) {
            for (Reached path : Reached.values()) {
                assertThat(reached.count(path))
                        .as("%s, among %s", path, reached)
                        .isGreaterThanOrEqualTo(20);
            }
        }
    }

    @Test
    void aSeedReplaysItsSchedule() {
        for (int seed = 0; seed < 10; seed++) {
            assertThat(new Schedule(new Random(seed), reached).run())
                    .isEqualTo(new Schedule(new Random(seed), reached).run());
        }
    }
}
