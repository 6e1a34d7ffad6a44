package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.RowErrors;
import java.util.List;

/** SQL's logic of three values. An operand is evaluated only for the rows that those before it leave open. */
final class Logic {
    private Logic() {}

    static Expression and(List<Expression> conditions) {
        return new Junction(conditions, Expression.FALSE);
    }

    static Expression or(List<Expression> conditions) {
        return conditions.isEmpty() ? Literal.of(false) : new Junction(conditions, Expression.TRUE);
    }

    static Expression not(Expression condition) {
        return new Condition(List.of(condition)) {
            @Override
            byte[] test(Batch batch, RowErrors errors) {
                byte[] truths = condition.test(batch, errors);
                for (int row = 0; row < truths.length; row++) {
                    truths[row] = truths[row] == UNKNOWN ? UNKNOWN : (byte) (truths[row] ^ TRUE);
                }
                return truths;
            }
        };
    }

    static Expression isNull(Expression value) {
        return new Absence(value, false);
    }

    /** Whether a value is null, or text that is empty or blank. */
    static Expression isMissing(Expression value) {
        return new Absence(value, true);
    }

    private static final class Absence extends Condition {
        private final Expression value;
        private final boolean orBlank;

        Absence(Expression value, boolean orBlank) {
            super(List.of(value));
            this.value = value;
            this.orBlank = orBlank;
        }

        @Override
        byte[] test(Batch batch, RowErrors errors) {
            Column values = value.evaluate(batch, errors);
            byte[] truths = new byte[values.size()];
            for (int row = 0; row < truths.length; row++) {
                truths[row] = (orBlank ? values.isMissing(row) : values.isNull(row)) ? TRUE : FALSE;
            }
            return truths;
        }
    }

    private static final class Junction extends Condition {
        /** The truth that settles a row: false for {@code and}, true for {@code or}. */
        private final byte decisive;

        Junction(List<Expression> conditions, byte decisive) {
            super(conditions);
            this.decisive = decisive;
        }

        @Override
        byte[] test(Batch batch, RowErrors errors) {
            byte[] truths = operands().get(0).test(batch, errors);
            for (Expression condition : operands().subList(1, operands().size())) {
                int[] open = rowsWithout(truths, decisive);
                if (open.length == 0) {
                    break;
                }
                byte[] next = condition.test(batch, open, errors);
                for (int i = 0; i < open.length; i++) {
                    truths[open[i]] = next[i] == decisive || next[i] == UNKNOWN ? next[i] : truths[open[i]];
                }
            }
            return truths;
        }
    }
}
