package dev.samovar.step.window;

import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.step.aggregate.Aggregate;

/** One use of a function over a window. Its arguments are columns of the input. */
public sealed interface WindowCall {
    /** The type of its values; the name means nothing. */
    Field result(Schema input);

    /** A count of the rows up to this one. */
    enum Numbering implements WindowCall {
        ROW_NUMBER,
        RANK,
        DENSE_RANK;

        @Override
        public Field result(Schema input) {
            return new Field(name(), Type.INTEGER);
        }
    }

    /**
     * The value of another row of the group.
     *
     * @param offset how many rows later that is; negative for an earlier one
     * @param fallback the column to take where there is no such row, or -1 for null
     * @param field what holds the values of both columns
     */
    record Shift(int position, long offset, int fallback, Field field) implements WindowCall {
        @Override
        public Field result(Schema input) {
            return field;
        }
    }

    /** An aggregate of the rows up to this one, or of the whole group. */
    record Total(Aggregate aggregate, boolean running) implements WindowCall {
        @Override
        public Field result(Schema input) {
            return aggregate.result(input);
        }
    }
}
