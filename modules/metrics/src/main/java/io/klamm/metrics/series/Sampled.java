package io.klamm.metrics.series;

import com.codahale.metrics.Metric;

/** A metric with a history. One thread serves all of them, so that none needs a timer. */
interface Sampled extends Metric {
    /** Called about once a second. */
    void sample();
}
