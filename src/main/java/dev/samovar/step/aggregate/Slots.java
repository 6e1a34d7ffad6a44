package dev.samovar.step.aggregate;

import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbered places for one value each, all of one type. A value is copied in, so that its batch can be let go. */
final class Slots {
    private static final int OBJECT_BYTES = 24;

    private final Type type;
    private boolean[] filled = new boolean[0];
    private long[] words = new long[0];

    /** A decimal's scale, a moment's nanoseconds, or the type that a cell is marked with. */
    private int[] details = new int[0];

    /** The bytes of text, or a large decimal. */
    private @Nullable Object[] objects = new Object[0];

    private long objectBytes;

    Slots(Type type) {
        this.type = type;
    }

    void grow(int slots) {
        filled = Arrays.copyOf(filled, slots);
        words = Arrays.copyOf(words, slots);
        details = Arrays.copyOf(details, slots);
        objects = Arrays.copyOf(objects, slots);
    }

    boolean isNull(int slot) {
        return !filled[slot];
    }

    void set(int slot, Column column, int row) {
        filled[slot] = !column.isNull(row);
        if (column instanceof TextColumn text) {
            setBytes(slot, text, row);
        } else if (column instanceof DecimalColumn decimals) {
            words[slot] = decimals.unscaled(row);
            details[slot] = decimals.scale(row);
            objects[slot] = decimals.isLarge(row) ? decimals.value(row) : null;
        } else if (column instanceof MomentColumn moments) {
            words[slot] = moments.seconds(row);
            details[slot] = moments.nanos(row);
        } else if (column instanceof DoubleColumn doubles) {
            words[slot] = Double.doubleToLongBits(doubles.value(row));
        } else {
            words[slot] = ((LongColumn) column).value(row);
        }
    }

    /** The word holds the length, so that the array can serve again for any value that fits it. */
    private void setBytes(int slot, TextColumn text, int row) {
        int length = text.length(row);
        byte[] bytes = (byte[]) objects[slot];
        if (bytes == null || bytes.length < length) {
            objectBytes += length + (bytes == null ? OBJECT_BYTES : -bytes.length);
            bytes = new byte[length];
            objects[slot] = bytes;
        }
        System.arraycopy(text.bytes(), text.start(row), bytes, 0, length);
        words[slot] = length;
        details[slot] = text.typeAt(row).ordinal();
    }

    /** Negative if the row's value is less than the slot's, and positive if it is greater. Neither may be null. */
    int compare(Column column, int row, int slot) {
        if (column instanceof TextColumn text) {
            int start = text.start(row);
            return Arrays.compareUnsigned(
                    text.bytes(), start, start + text.length(row), bytes(slot), 0, (int) words[slot]);
        } else if (column instanceof DecimalColumn decimals) {
            boolean alike = !decimals.isLarge(row) && objects[slot] == null && decimals.scale(row) == details[slot];
            return alike
                    ? Long.compare(decimals.unscaled(row), words[slot])
                    : decimals.value(row).compareTo(decimal(slot));
        } else if (column instanceof MomentColumn moments) {
            int order = Long.compare(moments.seconds(row), words[slot]);
            return order != 0 ? order : Integer.compare(moments.nanos(row), details[slot]);
        } else if (column instanceof DoubleColumn doubles) {
            return Double.compare(doubles.value(row), Double.longBitsToDouble(words[slot]));
        }
        return Long.compare(((LongColumn) column).value(row), words[slot]);
    }

    void write(int slot, ColumnBuilder out) {
        if (!filled[slot]) {
            out.addNull();
        } else if (out instanceof TextBuilder text) {
            text.bytes().add(bytes(slot), 0, (int) words[slot]);
            text.endValue(Type.numbered(details[slot]));
        } else if (objects[slot] != null) {
            out.add(objects[slot]);
        } else if (type == Type.DECIMAL) {
            ((PrimitiveBuilder) out).addDecimal(words[slot], details[slot]);
        } else if (type == Type.TIMESTAMP || type == Type.INSTANT) {
            ((PrimitiveBuilder) out).addMoment(words[slot], details[slot]);
        } else if (type == Type.DOUBLE) {
            ((PrimitiveBuilder) out).addDouble(Double.longBitsToDouble(words[slot]));
        } else {
            ((PrimitiveBuilder) out).addLong(words[slot]);
        }
    }

    private byte[] bytes(int slot) {
        return (byte[]) Objects.requireNonNull(objects[slot]);
    }

    BigDecimal decimal(int slot) {
        return objects[slot] instanceof BigDecimal large ? large : BigDecimal.valueOf(words[slot], details[slot]);
    }

    long footprint() {
        return 17L * filled.length + objectBytes;
    }
}
