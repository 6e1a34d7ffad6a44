package dev.samovar.step.aggregate;

import dev.samovar.data.BadValue;
import dev.samovar.data.ColumnBuilder;

/**
 * The state of one aggregate function. Rows are added by one thread at a time and in their order, so no result depends
 * on how they were batched.
 */
public interface Accumulator extends GroupState {
    /** Adds each row to the group that {@code groups} has for it. */
    void add(int[] groups, Operand values);

    /** Called after the last row; from then on any number of threads may write. */
    default void finish() {}

    /** Adds the result of a group, or throws {@link BadValue} if its type cannot hold that. */
    void write(int group, ColumnBuilder out);
}
