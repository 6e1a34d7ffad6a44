package dev.samovar.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An index of whole numbers that lie close together, as serial ids do: an array with a place for each. */
final class DenseKeys implements KeyIndex {
    private static final int MOST_DIGITS = 16;
    private static final int MOST_PLACES_PER_KEY = 8;

    private final long least;

    /** The last place is that of all other values. */
    private final int[] numbers;

    private DenseKeys(long least, int[] numbers) {
        this.least = least;
        this.numbers = numbers;
    }

    /** Null if any key is not such a number. */
    static @Nullable DenseKeys of(KeyTable table) {
        long[] values = new long[table.size()];
        boolean whole = table.all((number, bytes, start, length) -> {
            values[number] = valueOf(bytes, start + 1, (bytes[start] & 0xFF) - 1);
            return values[number] >= 0;
        });
        long least = Long.MAX_VALUE;
        long greatest = 0;
        for (long value : values) {
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        long most = Math.min(1 << 30, (long) MOST_PLACES_PER_KEY * values.length);
        if (!whole || values.length == 0 || greatest - least >= most) {
            return null;
        }
        int[] numbers = new int[(int) (greatest - least) + 2];
        Arrays.fill(numbers, KeyTable.ABSENT);
        for (int number = 0; number < values.length; number++) {
            numbers[(int) (values[number] - least)] = number;
        }
        return new DenseKeys(least, numbers);
    }

    /** Negative for anything but digits without a leading zero, since {@code 007} is another key than {@code 7}. */
    private static long valueOf(byte[] bytes, int start, int length) {
        boolean fits = length > 0 && length <= MOST_DIGITS && (bytes[start] != '0' || length == 1);
        return fits ? Numerals.digits(bytes, start, length) : -1;
    }

    @Override
    public int @Nullable [] find(Column column) {
        TextColumn text = column.asText();
        int[] found = new int[text.size()];
        if (!place(text, found)) {
            return null;
        }
        // A loop of its own, so that the cache misses of many rows overlap.
        for (int row = 0; row < found.length; row++) {
            found[row] = numbers[found[row]];
        }
        return found;
    }

    private boolean place(TextColumn text, int[] places) {
        int nowhere = numbers.length - 1;
        for (int row = 0; row < places.length; row++) {
            long span = text.spanAt(row);
            long value = valueOf(text.bytes(), TextColumn.startOf(span), TextColumn.lengthOf(span));
            if (value >= least && value - least < nowhere) {
                places[row] = (int) (value - least);
            } else if (text.typeAt(row) == Type.DECIMAL) {
                return false;
            } else {
                places[row] = nowhere;
            }
        }
        return true;
    }
}
