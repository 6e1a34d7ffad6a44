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

    Ends(boolean last, boolean nullsToo, Type type) {
        this.last = last;
        this.nullsToo = nullsToo;
        this.values = new Slots(type);
    }

    @Override
    public void grow(int groups) {
        values.grow(groups);
        seen = Arrays.copyOf(seen, groups);
    }

    @Override
    public void add(int group, Operand operand, int row) {
        if ((last || !seen[group]) && (nullsToo || !operand.given().isNull(row))) {
            values.set(group, operand.given(), row);
            seen[group] = true;
        }
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        values.write(group, out);
    }

    @Override
    public long footprint() {
        return seen.length + values.footprint();
    }
}
