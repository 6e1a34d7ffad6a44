package dev.samovar.format;

import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;

/** The options that every file target has. */
public record WriteOptions(
        @Doc("Under `trigger: watch`, whether an earlier file's result of the same name is replaced. Otherwise it"
                + " moves to `previous/`.")
        @Default("false")
        boolean overwrite) {
    /** No option set. */
    public static final WriteOptions DEFAULT = new WriteOptions(false);
}
