package dev.samovar.step.keyed;

import dev.samovar.flow.Rows;

/** Decides which of their rows go with which of ours, where all of theirs that can match are at hand. */
public abstract class Pairing {
    Pairing() {}

    /** Our rows begin with their key columns. The result has the columns of {@link Index#paired}. */
    abstract Rows pair(Rows ours, Index theirs);

    /** How many of the last key columns need not be equal, and so cannot tell the partition of a row. */
    int looseKeys() {
        return 0;
    }
}
