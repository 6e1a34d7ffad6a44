package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes a value once for an expression that uses it several times, and hands it on as the batch's last column. */
final class Once extends Expression {
    private final Expression value;
    private final Expression body;

    private Once(Expression value, Expression body) {
        super(body.field(), List.of(value, body));
        this.value = value;
        this.body = body;
    }

    /** The body must not hand the value that it is given to a further {@code Once}. */
    static Expression with(Expression value, UnaryOperator<Expression> body) {
        boolean free = value instanceof ColumnValue || value instanceof Literal;
        return free ? body.apply(value) : new Once(value, body.apply(new LastColumn(value.field())));
    }

    @Override
    public Column evaluate(Batch batch, RowErrors errors) {
        return body.evaluate(batch.with(batch.width(), value.evaluate(batch, errors)), errors);
    }

    @Override
    byte[] test(Batch batch, RowErrors errors) {
        return body.test(batch.with(batch.width(), value.evaluate(batch, errors)), errors);
    }

    private static final class LastColumn extends Expression {
        LastColumn(Field field) {
            super(field, List.of());
        }

        @Override
        public Column evaluate(Batch batch, RowErrors errors) {
            return batch.column(batch.width() - 1);
        }

        @Override
        boolean isConstant() {
            return false;
        }
    }
}
