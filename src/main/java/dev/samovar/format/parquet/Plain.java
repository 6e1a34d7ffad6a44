package dev.samovar.format.parquet;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.IsoDates;
import dev.samovar.data.Keys;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.Numerals;
import dev.samovar.data.TextColumn;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Some rows of one column in the PLAIN encoding, but for booleans, which are a byte each.
 *
 * @param values those that are not null, as keys so that a dictionary can be made of them
 * @param levels for each row, 1 if it has a value and otherwise 0
 */
record Plain(Keys values, int[] levels) {
    static Plain of(Column column, Shape shape) {
        int[] levels = new int[column.size()];
        int[] starts = new int[column.size() + 1];
        long textBytes = column instanceof TextColumn text ? text.totalLength() : 0;
        ByteBuilder bytes = new ByteBuilder(0);
        bytes.reserve(textBytes + (textBytes > 0 ? 4L : 8L) * column.size() + 8);
        int count = 0;
        for (int row = 0; row < levels.length; row++) {
            if (!column.isNull(row)) {
                levels[row] = 1;
                add(column, row, shape, bytes);
                starts[++count] = bytes.size();
            }
        }
        return new Plain(new Keys(bytes.array(), Arrays.copyOf(starts, count + 1)), levels);
    }

    private static void add(Column column, int row, Shape shape, ByteBuilder out) {
        if (column instanceof TextColumn text) {
            addInt(text.length(row), out).addValue(text.bytes(), text.start(row), text.length(row));
        } else if (column instanceof LongColumn longs) {
            switch (column.type()) {
                case BOOLEAN -> out.add((int) longs.value(row));
                case DATE -> addInt(Math.toIntExact(longs.value(row)), out);
                case TIME -> out.addWord(longs.value(row) / (IsoDates.NANOS_PER_SECOND / shape.perSecond()));
                default -> out.addWord(longs.value(row));
            }
        } else if (column instanceof DecimalColumn decimals) {
            addDecimal(decimals, row, shape, out);
        } else if (column instanceof MomentColumn moments) {
            long perSecond = shape.perSecond();
            out.addWord(moments.seconds(row) * perSecond + moments.nanos(row) * perSecond / IsoDates.NANOS_PER_SECOND);
        } else {
            out.addWord(Double.doubleToRawLongBits(((DoubleColumn) column).value(row)));
        }
    }

    private static void addDecimal(DecimalColumn decimals, int row, Shape shape, ByteBuilder out) {
        if (shape.isLongDecimal()) {
            BigInteger unscaled = decimals.value(row).setScale(shape.scale()).unscaledValue();
            out.addWord(Long.reverseBytes(unscaled.shiftRight(Long.SIZE).longValue()))
                    .addWord(Long.reverseBytes(unscaled.longValue()));
        } else if (decimals.isLarge(row)) {
            out.addWord(decimals.value(row).movePointRight(shape.scale()).longValueExact());
        } else {
            out.addWord(decimals.unscaled(row) * Numerals.powerOfTen(shape.scale() - decimals.scale(row)));
        }
    }

    static ByteBuilder addInt(int value, ByteBuilder out) {
        out.addWord(value).setSize(out.size() - 4);
        return out;
    }

    /** Of the values. */
    int length() {
        return values.starts()[values.size()];
    }

    long footprint() {
        return length() + 12L * levels.length + 200;
    }
}
