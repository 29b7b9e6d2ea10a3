/** Elections and placement; Metadata, topic and config administration. */
module io.klamm.controller {}
