package dev.samovar.flow;

import java.util.function.Supplier;

/**
 * What a stage knows of the rows that other machines have. Every share that has rows must ask for the same figures, in
 * the same order; {@code what} tells those of one stage apart.
 */
public interface Share {
    /** The stage has all rows. */
    Share WHOLE = new Share() {};

    /** Whether this is a task on a cluster, which reaches no database. */
    default boolean isRemote() {
        return false;
    }

    /** How many rows of the input come before these, for a step that needs {@link Need.Plain#ROWS_BEFORE}. */
    default long rowsBefore() {
        return 0;
    }

    /** The counts of all shares, added up. This share's own are made only if they are wanted. */
    default long[] sum(String what, Supplier<long[]> own) {
        return own.get();
    }

    /** The greatest of all shares' numbers. */
    default int greatest(String what, int own) {
        return own;
    }
}
