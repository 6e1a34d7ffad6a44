package dev.samovar.step.aggregate;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.PrimitiveBuilder;
import java.util.Arrays;

/** Counts the rows of each group, or those whose value is not null. */
final class Counts implements Fold {
    private final boolean nullsToo;
    private long[] counts = new long[0];

    Counts(boolean nullsToo) {
        this.nullsToo = nullsToo;
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    public void add(int[] groups, Operand values) {
        for (int row = 0; row < groups.length; row++) {
            add(groups[row], values, row);
        }
    }

    @Override
    public void add(int group, Operand values, int row) {
        counts[group] += nullsToo || !values.given().isNull(row) ? 1 : 0;
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        ((PrimitiveBuilder) out).addLong(counts[group]);
    }

    @Override
    public long footprint() {
        return 8L * counts.length;
    }
}
