package dev.samovar.step.aggregate;

import dev.samovar.data.Column;
import dev.samovar.data.Type;

/**
 * The argument of an aggregate, for the rows of one batch.
 *
 * @param given the values as they came
 * @param read the same values in the type that the function works in
 */
public record Operand(Column given, Column read) {
    /** The argument of {@code count(*)}. */
    static final Operand NONE = new Operand(Column.repeat(Type.INTEGER, null, 0));

    public Operand(Column values) {
        this(values, values);
    }
}
