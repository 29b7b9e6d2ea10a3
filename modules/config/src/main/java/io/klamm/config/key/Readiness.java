package io.klamm.config.key;

import java.util.regex.Pattern;

/** The keys that are read and checked, and steer a feature that this release does not have. */
public final class Readiness {
    private static final Pattern WAITING = Pattern.compile(String.join(
            "|",
            "(ssl|sasl|zookeeper\\.ssl|delegation\\.token|transaction|transactional|group\\.consumer|metrics?)\\..*",
            "(controlled\\.shutdown|controller\\.socket|leader\\.imbalance|auto\\.leader)\\..*",
            "(replica\\.(fetch|lag|socket|selector|alter)|socket\\.connection\\.setup)\\..*",
            ".*(quota|\\.throttled\\.|policy\\.class).*",
            "offsets\\.commit\\.required\\.acks",
            "num\\.replica\\.fetchers|unclean\\.leader\\.election\\.enable|request\\.timeout\\.ms|auto\\.include\\.jmx\\.reporter",
            "group\\.coordinator\\.rebalance\\.protocols|zookeeper\\.(set\\.acl|clientCnxnSocket)",
            "super\\.users|allow\\.everyone\\..*|authorizer\\..*|principal\\..*|security\\.providers",
            "connections\\.max\\.reauth\\.ms|connection\\.failed\\..*"));

    private Readiness() {}

    public static boolean isWaiting(ConfigKey<?> key) {
        return key.whyNoEffect().isEmpty() && WAITING.matcher(key.name()).matches();
    }
}
