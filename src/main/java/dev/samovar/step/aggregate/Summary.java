package dev.samovar.step.aggregate;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.ColumnBuilder;

/** Like an {@link Accumulator}, but it sees whole rows and gives each group any number of values. */
public interface Summary extends GroupState {
    void add(int[] groups, Batch rows);

    default void finish() {}

    /** Adds one value to each column, or throws {@link BadValue}. */
    void write(int group, ColumnBuilder[] out);
}
