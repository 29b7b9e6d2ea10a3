/** A state machine on a replicated partition; FindCoordinator. */
module io.klamm.coordinator {}
