/** Every setting, typed and checked, with its loading and layering. */
module io.klamm.config {}
