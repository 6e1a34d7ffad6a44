package dev.samovar.step.aggregate;

import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of an aggregate function.
 *
 * @param name the name of the result's column
 * @param position where its argument is in the input; {@code count(*)} ignores it
 * @param distinct whether each value of a group counts only once
 * @param option the separator of {@code string_agg} (by default a comma), or the fraction of {@code percentile}
 */
public record Aggregate(
        AggregateFunction function,
        String name,
        int position,
        boolean distinct,
        @Nullable String option) {
    public Aggregate(AggregateFunction function, String name, int position) {
        this(function, name, position, false, null);
    }

    boolean hasArgument() {
        return function != AggregateFunction.COUNT_ROWS;
    }

    Aggregate at(int newPosition) {
        return new Aggregate(function, name, newPosition, distinct, option);
    }

    /** The column of its results. Throws a Mistake if the function cannot take the argument. */
    public Field result(Schema input) {
        if (!hasArgument()) {
            return new Field(name, Type.INTEGER);
        }
        Field given = input.field(position);
        if (function.needsNumbers()) {
            requireNumbers(given, function.toString());
        }
        return given.retyped(function.resultType(given.type())).renamed(name);
    }

    /** Throws a Mistake unless the column's values can be read as numbers, which {@code purpose} needs. */
    public static void requireNumbers(Field field, String purpose) {
        if (field.type() == Type.BINARY || !Conversion.exists(field.type(), Type.DECIMAL)) {
            String what = purpose + " needs numbers, but " + Words.quote(field.name()) + " holds "
                    + field.type().noun();
            throw new Mistake(Place.NOWHERE, what + ".", "");
        }
    }

    /** Whether its accumulator is a {@link Fold}, so that it has running values. */
    public boolean canRun() {
        return !distinct
                && function != AggregateFunction.MEDIAN
                && !function.takesFraction()
                && function != AggregateFunction.MODE;
    }

    Accumulator start(Type given, Type read, Stage stage) {
        Accumulator each = startEach(given, read, stage);
        boolean repeatsMatter = function != AggregateFunction.MIN && function != AggregateFunction.MAX;
        return distinct && repeatsMatter ? new Distinct(each, read, stage) : each;
    }

    private Accumulator startEach(Type given, Type read, Stage stage) {
        boolean exact = read != Type.DOUBLE;
        boolean whole = function.resultType(given) == Type.INTEGER;
        return switch (function) {
            case COUNT_ROWS -> new Counts(true);
            case COUNT -> new Counts(false);
            case SUM ->
                exact
                        ? new Sums(whole ? Sums.Result.INTEGER_SUM : Sums.Result.DECIMAL_SUM)
                        : new Moments(Moments.Result.SUM);
            case AVG -> exact ? new Sums(Sums.Result.AVERAGE) : new Moments(Moments.Result.AVERAGE);
            case STDDEV -> new Moments(Moments.Result.DEVIATION);
            case VARIANCE -> new Moments(Moments.Result.VARIANCE);
            case STDDEV_POP -> new Moments(Moments.Result.POPULATION_DEVIATION);
            case VAR_POP -> new Moments(Moments.Result.POPULATION_VARIANCE);
            case MIN -> new Extremes(false, given, read);
            case MAX -> new Extremes(true, given, read);
            case MEDIAN, PERCENTILE, PERCENTILE_DISC, PERCENTILE_EXC ->
                new Quantiles(List.of(new BigDecimal(option == null ? "0.5" : option)), function, stage);
            case MODE -> new Modes(given, stage);
            case FIRST -> new Ends(false, true, given);
            case LAST -> new Ends(true, true, given);
            case ANY_VALUE -> new Ends(false, false, given);
            case LAST_PRESENT -> new Ends(true, false, given);
            case STRING_AGG -> new Joined(option == null ? "," : option);
        };
    }
}
