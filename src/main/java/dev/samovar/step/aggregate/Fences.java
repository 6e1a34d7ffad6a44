package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.step.keyed.Numbered;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out, for each group, the range outside of which a number is an outlier. It writes the least and the greatest
 * value that pass, and then the two that outliers are clipped to; all are null where nothing can be told.
 */
public final class Fences implements Summary {
    public enum Method {
        IQR,
        ZSCORE
    }

    private static final int WIDTH = 4;
    private static final List<BigDecimal> QUARTERS = List.of(new BigDecimal("0.25"), new BigDecimal("0.75"));

    /** Drops the last digits of a double, so that a value which is exactly on a fence stays within it. */
    private static final MathContext TRUSTED_DIGITS = new MathContext(14);

    private final Measure measure;
    private final int position;
    private final BigDecimal factor;
    private final List<Accumulator> accumulators;
    private final IntFunction<@Nullable Middle> middles;
    private int scale;

    /** The middle of a group's values, and the unit in which the distance from there is measured. */
    private record Middle(BigDecimal low, BigDecimal high, BigDecimal unit) {}

    private Fences(Method method, BigDecimal factor, Measure measure, int position, Stage stage) {
        this.measure = measure;
        this.position = position;
        this.factor = factor;
        if (method == Method.IQR) {
            Quantiles quartiles = new Quantiles(QUARTERS, stage);
            accumulators = List.of(quartiles);
            middles = group -> between(quartiles.value(group, 0), quartiles.value(group, 1));
        } else {
            Sums sums = new Sums(Sums.Result.AVERAGE);
            Moments moments = new Moments(Moments.Result.VARIANCE);
            accumulators = List.of(sums, moments);
            middles = group -> aroundMean(sums, moments, group);
        }
    }

    private static @Nullable Middle between(@Nullable BigDecimal first, @Nullable BigDecimal third) {
        return first == null || third == null ? null : new Middle(first, third, third.subtract(first));
    }

    private static @Nullable Middle aroundMean(Sums sums, Moments moments, int group) {
        double deviation = Math.sqrt(moments.variance(group));
        if (sums.count(group) < 2 || deviation == 0 || !Double.isFinite(deviation)) {
            return null;
        }
        BigDecimal mean = sums.sum(group).divide(BigDecimal.valueOf(sums.count(group)), MathContext.DECIMAL128);
        return new Middle(mean, mean, new BigDecimal(deviation, TRUSTED_DIGITS));
    }

    /** Adds the fences to rows whose last column has the numbers of the measure. */
    public static Rows beside(Rows rows, int[] by, Method method, BigDecimal factor, Measure measure, Stage stage) {
        int width = rows.schema().size();
        List<Field> fields = schema(rows.schema()).fields().subList(width, width + WIDTH);
        return new Grouping(by, fields, () -> new Fences(method, factor, measure, width - 1, stage), stage)
                .beside(rows);
    }

    /** Adds fences that are the same for all rows; null leaves an end open. */
    public static Rows fixed(Rows rows, @Nullable BigDecimal low, @Nullable BigDecimal high, Measure measure) {
        BigDecimal least = low != null && measure.isWhole() ? low.setScale(0, RoundingMode.CEILING) : low;
        BigDecimal greatest = high != null && measure.isWhole() ? high.setScale(0, RoundingMode.FLOOR) : high;
        return rows.map(schema(rows.schema()), (batch, ledger) -> {
            Column lows = Column.repeat(Type.DECIMAL, least, batch.size());
            Column highs = Column.repeat(Type.DECIMAL, greatest, batch.size());
            return batch.plus(List.of(lows, highs, lows, highs));
        });
    }

    private static Schema schema(Schema input) {
        Schema schema = input;
        for (int i = 0; i < WIDTH; i++) {
            schema = Numbered.withHidden(schema, Type.DECIMAL);
        }
        return schema;
    }

    /** Of a batch that ends in numbers and their fences, the rows that are outliers, or those that are not. */
    public static int[] rows(Batch fenced, boolean outliers) {
        Selection rows = new Selection(fenced.size());
        for (int row = 0; row < fenced.size(); row++) {
            rows.addIf(row, (compare(fenced, row, 0) < 0 || compare(fenced, row, 1) > 0) == outliers);
        }
        return rows.toArray();
    }

    /** What each of these outliers is clipped to. */
    public static Column nearest(Batch fenced, int[] outliers) {
        ColumnBuilder nearest = ColumnBuilder.of(Type.DECIMAL, outliers.length);
        for (int row : outliers) {
            nearest.add(fenced.column(fenced.width() - (compare(fenced, row, 0) < 0 ? 2 : 1)), row);
        }
        return nearest.build();
    }

    private static int compare(Batch fenced, int row, int end) {
        DecimalColumn numbers = (DecimalColumn) fenced.column(fenced.width() - WIDTH - 1);
        DecimalColumn fence = (DecimalColumn) fenced.column(fenced.width() - WIDTH + end);
        return numbers.isNull(row) || fence.isNull(row) ? 0 : numbers.compare(row, fence, row);
    }

    @Override
    public void grow(int groups) {
        accumulators.forEach(accumulator -> accumulator.grow(groups));
    }

    @Override
    public void add(int[] groups, Batch rows) {
        Operand numbers = new Operand(rows.column(position));
        accumulators.forEach(accumulator -> accumulator.add(groups, numbers));
    }

    @Override
    public void finish() {
        accumulators.forEach(Accumulator::finish);
        scale = measure.scale();
    }

    /** No value has more decimal places than the measure, so a fence that is rounded inwards passes the same ones. */
    @Override
    public void write(int group, ColumnBuilder[] out) {
        Middle middle = middles.apply(group);
        if (middle == null) {
            Arrays.stream(out).forEach(ColumnBuilder::addNull);
            return;
        }
        BigDecimal reach = middle.unit().multiply(factor);
        BigDecimal low = middle.low().subtract(reach);
        BigDecimal high = middle.high().add(reach);
        out[0].add(low.setScale(scale, RoundingMode.CEILING));
        out[1].add(high.setScale(scale, RoundingMode.FLOOR));
        out[2].add(measure.round(low, 1, scale));
        out[3].add(measure.round(high, 1, scale));
    }

    @Override
    public long footprint() {
        return accumulators.stream().mapToLong(Accumulator::footprint).sum();
    }
}
