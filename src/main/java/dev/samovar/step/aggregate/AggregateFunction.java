package dev.samovar.step.aggregate;

import dev.samovar.data.Type;
import java.util.Locale;

/** The functions that make one value of many. All but {@code count(*)}, {@code first} and {@code last} skip nulls. */
public enum AggregateFunction {
    COUNT_ROWS,
    COUNT,
    SUM,
    AVG,
    STDDEV,
    VARIANCE,
    MIN,
    MAX,
    MEDIAN,
    QUANTILE,
    MODE,
    FIRST,
    LAST,
    /** The first value that is not null. */
    ANY_VALUE,
    STRING_AGG;

    boolean needsNumbers() {
        return switch (this) {
            case SUM, AVG, STDDEV, VARIANCE, MEDIAN, QUANTILE -> true;
            default -> false;
        };
    }

    /** The type of the result, for an argument of this type. */
    public Type resultType(Type given) {
        return switch (this) {
            case COUNT_ROWS, COUNT -> Type.INTEGER;
            case SUM -> given == Type.INTEGER || given == Type.BOOLEAN ? Type.INTEGER : readType(given);
            case AVG, STDDEV, VARIANCE -> readType(given);
            case MEDIAN, QUANTILE -> Type.DECIMAL;
            case MIN, MAX, MODE, FIRST, LAST, ANY_VALUE -> given;
            case STRING_AGG -> Type.TEXT;
        };
    }

    /** The type that it works in; but {@code min} and {@code max} of cells work in whatever most of them are. */
    Type readType(Type given) {
        return switch (this) {
            case SUM, AVG -> given == Type.DOUBLE ? Type.DOUBLE : Type.DECIMAL;
            case STDDEV, VARIANCE -> Type.DOUBLE;
            case MEDIAN, QUANTILE -> Type.DECIMAL;
            default -> given;
        };
    }

    @Override
    public String toString() {
        return this == COUNT_ROWS ? "count" : name().toLowerCase(Locale.ROOT);
    }
}
