package io.klamm.integration.matrix;

import io.klamm.integration.fixture.ProcessCluster.Kind;
import java.util.Set;

/** The matrix's axis of what goes wrong. {@link Strikes} has the steps. */
enum Fault {
    /** kill -9 of the controller, and then of a leader that is not the controller. */
    KILL,
    KILL_TWO,
    KILL_ALL,
    /** kill -9 of the controller while it moves a partition. */
    KILL_IN_REASSIGNMENT,
    PAUSE,
    ZOOKEEPER_LOSS,
    CUT,
    ONE_WAY_CUT,
    FAILED_DISK,
    FULL_DISK,
    ROLLING_RESTART;

    /** One broker has no links, and loses its ZooKeeper only by dying. */
    boolean canStrike(Kind cluster) {
        return cluster != Kind.SINGLE
                || Set.of(KILL, PAUSE, FAILED_DISK, FULL_DISK, ROLLING_RESTART).contains(this);
    }

    /** Returns once the cluster is whole again. */
    void strike(Strikes strikes) throws Exception {
        switch (this) {
            case KILL -> strikes.killTheControllerAndALeader();
            case KILL_TWO -> strikes.killAllBut(1);
            case KILL_ALL -> strikes.killAll();
            case KILL_IN_REASSIGNMENT -> strikes.killTheControllerInAReassignment();
            case PAUSE -> strikes.pause(strikes.controller());
            case ZOOKEEPER_LOSS -> {
                strikes.loseZooKeeper();
                strikes.killTheEnsemblesLeader();
            }
            case CUT -> strikes.cutOff(strikes.controller());
            case ONE_WAY_CUT -> strikes.cutEachWayInTurn(strikes.controller());
            case FAILED_DISK -> strikes.failDisk(strikes.controller());
            case FULL_DISK -> strikes.fillDisk(strikes.controller());
            case ROLLING_RESTART -> strikes.restartOneByOne();
        }
    }
}
