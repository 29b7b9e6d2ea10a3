/** The klamm command. */
module io.klamm.cli {}
