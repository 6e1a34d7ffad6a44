package dev.samovar.flow;

import java.util.List;

/** A record of a step's options, and its work. The record alone drives parsing, {@code check}, help and the docs. */
public interface Step {
    /**
     * Settles names and types, throwing a Mistake where they are wrong, and returns the step's output. No row moves
     * until that is drained, so {@code check} calls this too. Whatever a run must remember lives in the result.
     */
    Rows bind(Rows input, Stage stage);

    /** The further sources that it will {@link Stage#open}. */
    default List<Source> sources() {
        return List.of();
    }

    /** The streams that it sends rows to. */
    default List<StreamName> outlets() {
        return List.of();
    }

    /** Whether a row that has passed once never passes again, so that a run which loses it loses it for good. */
    default boolean passesRowsOnce() {
        return false;
    }

    /** Whether it waits for its whole input, so that a sample's first rows may differ from those of a run. */
    default boolean needsAllRows() {
        return false;
    }

    /** Whether it discards rows for their position alone. */
    default boolean cutsOffRows() {
        return false;
    }

    /** What it must see when a cluster shares the rows out. The default is right for any step, and shares nothing. */
    default Need need() {
        return new Need.Driver("it must see all rows in their order");
    }
}
