/** The ports between subsystems, the life cycle, time and threads. */
module io.klamm.core {}
