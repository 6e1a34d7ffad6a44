package dev.samovar.step.aggregate;

import dev.samovar.data.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The functions that make one value of many. All but {@code count(*)}, {@code first} and {@code last} skip nulls. */
public enum AggregateFunction {
    COUNT_ROWS,
    COUNT,
    SUM,
    AVG,
    STDDEV,
    VARIANCE,
    STDDEV_POP,
    VAR_POP,
    MIN,
    MAX,
    MEDIAN,
    PERCENTILE,
    PERCENTILE_DISC,
    PERCENTILE_EXC,
    MODE,
    FIRST,
    LAST,
    /** The first value that is not null. */
    ANY_VALUE,
    /** The last value that is not null. */
    LAST_PRESENT,
    STRING_AGG;

    private static final Map<String, AggregateFunction> BY_NAME = byName();

    /** Their own names, and those that the common databases have for them. */
    private static Map<String, AggregateFunction> byName() {
        Map<String, AggregateFunction> functions = new LinkedHashMap<>();
        for (AggregateFunction function : values()) {
            functions.put(function.toString(), function);
        }
        functions.put("mean", AVG);
        functions.put("stddev_samp", STDDEV);
        functions.put("var_samp", VARIANCE);
        functions.put("percentile_cont", PERCENTILE);
        functions.put("quantile_cont", PERCENTILE);
        functions.put("group_concat", STRING_AGG);
        return functions;
    }

    /** What an expression may call them, in lower case. */
    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    /** One of {@link #names}. */
    public static AggregateFunction named(String name) {
        return Objects.requireNonNull(BY_NAME.get(name), name);
    }

    boolean takesFraction() {
        return this == PERCENTILE || this == PERCENTILE_DISC || this == PERCENTILE_EXC;
    }

    boolean needsNumbers() {
        return switch (this) {
            case SUM, AVG, STDDEV, VARIANCE, STDDEV_POP, VAR_POP, MEDIAN, PERCENTILE, PERCENTILE_DISC, PERCENTILE_EXC ->
                true;
            default -> false;
        };
    }

    /** The type of the result, for an argument of this type. */
    public Type resultType(Type given) {
        return switch (this) {
            case COUNT_ROWS, COUNT -> Type.INTEGER;
            case SUM -> given == Type.INTEGER || given == Type.BOOLEAN ? Type.INTEGER : readType(given);
            case AVG, STDDEV, VARIANCE, STDDEV_POP, VAR_POP -> readType(given);
            case MEDIAN, PERCENTILE, PERCENTILE_DISC, PERCENTILE_EXC -> Type.DECIMAL;
            case MIN, MAX, MODE, FIRST, LAST, ANY_VALUE, LAST_PRESENT -> given;
            case STRING_AGG -> Type.TEXT;
        };
    }

    /** The type that it works in; but {@code min} and {@code max} of cells work in whatever most of them are. */
    Type readType(Type given) {
        return switch (this) {
            case SUM, AVG -> given == Type.DOUBLE ? Type.DOUBLE : Type.DECIMAL;
            case STDDEV, VARIANCE, STDDEV_POP, VAR_POP -> Type.DOUBLE;
            case MEDIAN, PERCENTILE, PERCENTILE_DISC, PERCENTILE_EXC -> Type.DECIMAL;
            default -> given;
        };
    }

    @Override
    public String toString() {
        return this == COUNT_ROWS ? "count" : name().toLowerCase(Locale.ROOT);
    }
}
