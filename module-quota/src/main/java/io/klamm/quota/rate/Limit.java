package io.klamm.quota.rate;

import io.klamm.config.QuotaConfig;

/**
 * A rate, and how far use may run ahead of it.
 *
 * @param initial what a newcomer may use at once
 * @param burst the most that can be saved up
 */
public record Limit(double perSecond, double initial, double burst) {
    /** A newcomer has one window's worth, so that even a short run keeps close to the rate. */
    public static Limit steady(double perSecond, QuotaConfig.Windows windows) {
        double window = perSecond * windows.sizeSeconds();
        return new Limit(perSecond, window, window * windows.count());
    }

    /** A newcomer has the worth of all windows, for what comes in rare bursts. */
    public static Limit bursty(double perSecond, QuotaConfig.Windows windows) {
        double burst = steady(perSecond, windows).burst();
        return new Limit(perSecond, burst, burst);
    }
}
