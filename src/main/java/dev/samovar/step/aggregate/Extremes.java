package dev.samovar.step.aggregate;

import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Type;

/** The least or the greatest value of each group, as it was written. Of equal values the first is kept. */
final class Extremes implements Fold {
    private final int sign;
    private final Slots read;
    private final Slots given;

    Extremes(boolean greatest, Type given, Type read) {
        this.sign = greatest ? 1 : -1;
        this.read = new Slots(read);
        this.given = new Slots(given);
    }

    @Override
    public void grow(int groups) {
        read.grow(groups);
        given.grow(groups);
    }

    @Override
    public void add(int group, Operand values, int row) {
        Column column = values.read();
        if (!column.isNull(row) && (read.isNull(group) || sign * read.compare(column, row, group) > 0)) {
            read.set(group, column, row);
            given.set(group, values.given(), row);
        }
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        given.write(group, out);
    }

    @Override
    public long footprint() {
        return read.footprint() + given.footprint();
    }
}
