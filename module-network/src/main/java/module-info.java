/** Listeners, framing, back-pressure and dispatch. */
module io.klamm.network {}
