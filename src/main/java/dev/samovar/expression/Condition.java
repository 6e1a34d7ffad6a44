package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.LongColumn;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Type;
import java.util.List;

/** An expression that is true, false or null, and works in truths rather than columns. */
abstract class Condition extends Expression {
    Condition(List<Expression> operands) {
        super(Type.BOOLEAN, operands);
    }

    @Override
    abstract byte[] test(Batch batch, RowErrors errors);

    @Override
    public final Column evaluate(Batch batch, RowErrors errors) {
        byte[] truths = test(batch, errors);
        long[] values = new long[truths.length];
        boolean[] nulls = new boolean[truths.length];
        for (int row = 0; row < truths.length; row++) {
            values[row] = truths[row] & TRUE;
            nulls[row] = truths[row] == UNKNOWN;
        }
        return new LongColumn(Type.BOOLEAN, values, nulls);
    }
}
