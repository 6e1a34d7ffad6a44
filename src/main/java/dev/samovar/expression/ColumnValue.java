package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import java.util.BitSet;
import java.util.List;

/** A column of the input. */
final class ColumnValue extends Expression {
    private final int position;

    ColumnValue(Field field, int position) {
        super(field, List.of());
        this.position = position;
    }

    @Override
    public Column evaluate(Batch batch, RowErrors errors) {
        return batch.column(position);
    }

    @Override
    void addColumns(BitSet positions) {
        positions.set(position);
    }

    @Override
    boolean isConstant() {
        return false;
    }
}
