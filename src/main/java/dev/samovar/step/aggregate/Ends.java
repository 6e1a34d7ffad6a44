package dev.samovar.step.aggregate;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Type;
import java.util.Arrays;

/** The first or the last value of each group. */
final class Ends implements Fold {
    private final boolean last;
    private final boolean nullsToo;
    private final Slots values;
    private boolean[] seen = new boolean[0];
    private long[] setIn = new long[0];
    private long batch;

    Ends(boolean last, boolean nullsToo, Type type) {
        this.last = last;
        this.nullsToo = nullsToo;
        this.values = new Slots(type);
    }

    @Override
    public void grow(int groups) {
        values.grow(groups);
        seen = Arrays.copyOf(seen, groups);
        setIn = Arrays.copyOf(setIn, last ? groups : 0);
    }

    @Override
    public void add(int group, Operand operand, int row) {
        if ((last || !seen[group]) && (nullsToo || !operand.given().isNull(row))) {
            values.set(group, operand.given(), row);
            seen[group] = true;
        }
    }

    /** From the end of the batch, so that each group's last value is copied once. */
    @Override
    public void add(int[] groups, Operand operand) {
        if (!last) {
            Fold.super.add(groups, operand);
            return;
        }
        batch++;
        for (int row = groups.length - 1; row >= 0; row--) {
            if (setIn[groups[row]] != batch && (nullsToo || !operand.given().isNull(row))) {
                values.set(groups[row], operand.given(), row);
                setIn[groups[row]] = batch;
            }
        }
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        values.write(group, out);
    }

    @Override
    public long footprint() {
        return seen.length + 8L * setIn.length + values.footprint();
    }
}
