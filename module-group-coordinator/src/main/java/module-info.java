/** Consumer groups and their offsets. */
module io.klamm.group {}
