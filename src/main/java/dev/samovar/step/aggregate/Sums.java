package dev.samovar.step.aggregate;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Notation;
import dev.samovar.data.Numerals;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.expression.Decimals;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The exact sum or average of each group. A sum is a long, and only what overflows that is carried in an object. */
final class Sums implements Fold {
    enum Result {
        DECIMAL_SUM,
        INTEGER_SUM,
        AVERAGE
    }

    private static final long SMALL_LIMIT = Numerals.powerOfTen(DecimalColumn.SMALL_DIGITS);

    private final Result result;
    private long[] counts = new long[0];
    private long[] unscaled = new long[0];
    private byte[] scales = new byte[0];
    private @Nullable BigDecimal[] carried = new BigDecimal[0];

    Sums(Result result) {
        this.result = result;
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        unscaled = Arrays.copyOf(unscaled, groups);
        scales = Arrays.copyOf(scales, groups);
        carried = Arrays.copyOf(carried, groups);
    }

    @Override
    public void add(int[] groups, Operand values) {
        for (int row = 0; row < groups.length; row++) {
            add(groups[row], values, row);
        }
    }

    @Override
    public void add(int group, Operand values, int row) {
        DecimalColumn numbers = (DecimalColumn) values.read();
        if (numbers.isNull(row)) {
            return;
        }
        counts[group]++;
        if (numbers.isLarge(row)) {
            carry(group, numbers.value(row));
        } else if (numbers.scale(row) == scales[group]) {
            addUnscaled(group, numbers.unscaled(row));
        } else {
            addRescaled(group, numbers.unscaled(row), numbers.scale(row));
        }
    }

    private void addUnscaled(int group, long value) {
        long sum = unscaled[group] + value;
        boolean overflows = ((unscaled[group] ^ sum) & (value ^ sum)) < 0;
        if (overflows) {
            carry(group, BigDecimal.valueOf(unscaled[group], scales[group]));
        }
        unscaled[group] = overflows ? value : sum;
    }

    private void addRescaled(int group, long value, int scale) {
        int oldScale = scales[group];
        if (scale < oldScale) {
            addWidened(group, value, scale);
        } else {
            long earlier = unscaled[group];
            unscaled[group] = value;
            scales[group] = (byte) scale;
            addWidened(group, earlier, oldScale);
        }
    }

    /** Adds a value whose scale is less than the sum's. */
    private void addWidened(int group, long value, int scale) {
        long factor = Numerals.powerOfTen(scales[group] - scale);
        if (Math.multiplyHigh(value, factor) == (value * factor) >> 63) {
            addUnscaled(group, value * factor);
        } else {
            carry(group, BigDecimal.valueOf(value, scale));
        }
    }

    private void carry(int group, BigDecimal value) {
        BigDecimal earlier = carried[group];
        carried[group] = earlier == null ? value : earlier.add(value);
    }

    /** How many of the group's values were not null. */
    long count(int group) {
        return counts[group];
    }

    /** It has the largest scale among the group's values. */
    BigDecimal sum(int group) {
        BigDecimal sum = BigDecimal.valueOf(unscaled[group], scales[group]);
        BigDecimal more = carried[group];
        return more == null ? sum : sum.add(more);
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        if (counts[group] == 0) {
            out.addNull();
            return;
        }
        if (writeSmall(group, (PrimitiveBuilder) out)) {
            return;
        }
        out.add(
                switch (result) {
                    case DECIMAL_SUM -> sum(group);
                    case INTEGER_SUM -> Values.convert(sum(group), Type.INTEGER, Notation.UNPROVEN, ZoneOffset.UTC);
                    case AVERAGE -> Decimals.quotient(sum(group), BigDecimal.valueOf(counts[group]));
                });
    }

    /** Most results need no object. */
    private boolean writeSmall(int group, PrimitiveBuilder out) {
        long sum = unscaled[group];
        if (carried[group] != null || sum <= -SMALL_LIMIT || sum >= SMALL_LIMIT) {
            return false;
        } else if (result == Result.AVERAGE) {
            return Decimals.addQuotient(sum, scales[group], counts[group], 0, out);
        } else if (result == Result.DECIMAL_SUM) {
            out.addDecimal(sum, scales[group]);
        } else {
            out.addLong(sum);
        }
        return true;
    }

    @Override
    public long footprint() {
        return 21L * counts.length;
    }
}
