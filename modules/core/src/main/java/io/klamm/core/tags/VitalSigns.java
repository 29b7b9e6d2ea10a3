package io.klamm.core.tags;

/** This broker's {@link Vitals}. The replica module provides it. Any thread may call it, and it never blocks. */
public interface VitalSigns {
    Vitals now();
}
