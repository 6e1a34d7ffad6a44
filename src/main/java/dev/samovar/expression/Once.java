package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Computes values once for an expression that uses them several times, and hands them on as the batch's last columns. */
final class Once extends Expression {
    private final List<Expression> values;
    private final Expression body;

    private Once(List<Expression> values, Expression body) {
        super(body.field(), Stream.concat(values.stream(), Stream.of(body)).toList());
        this.values = values;
        this.body = body;
    }

    /** The body must not hand the value that it is given to a further {@code Once}. */
    static Expression with(Expression value, UnaryOperator<Expression> body) {
        return isFree(value) ? body.apply(value) : new Once(List.of(value), body.apply(new Known(value.field(), 1)));
    }

    static Expression withBoth(Expression one, Expression other, BinaryOperator<Expression> body) {
        if (isFree(one) || isFree(other)) {
            return with(one, first -> with(other, second -> body.apply(first, second)));
        }
        return new Once(List.of(one, other), body.apply(new Known(one.field(), 2), new Known(other.field(), 1)));
    }

    private static boolean isFree(Expression value) {
        return value instanceof ColumnValue || value instanceof Literal;
    }

    @Override
    public Column evaluate(Batch batch, RowErrors errors) {
        return body.evaluate(withValues(batch, errors), errors);
    }

    @Override
    byte[] test(Batch batch, RowErrors errors) {
        return body.test(withValues(batch, errors), errors);
    }

    private Batch withValues(Batch batch, RowErrors errors) {
        List<Column> columns = new ArrayList<>();
        for (Expression value : values) {
            columns.add(value.evaluate(batch, errors));
        }
        return batch.plus(columns);
    }

    private static final class Known extends Expression {
        private final int fromEnd;

        Known(Field field, int fromEnd) {
            super(field, List.of());
            this.fromEnd = fromEnd;
        }

        @Override
        public Column evaluate(Batch batch, RowErrors errors) {
            return batch.column(batch.width() - fromEnd);
        }

        @Override
        boolean isConstant() {
            return false;
        }
    }
}
