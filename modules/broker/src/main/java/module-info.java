/** The embeddable broker, wired from every module. */
module io.klamm.broker {}
