package dev.samovar.spark.task;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.PackedRows;
import java.util.Arrays;

/** A parcel in the making. */
final class Bin {
    /** Large enough for Spark's cost per record not to matter, and small enough to stay in a core's cache. */
    private static final int FULL_BYTES = 96 << 10;

    private final ByteBuilder bytes = new ByteBuilder(0);
    private int[] lengths = new int[8];
    private long[] numbers = new long[8];
    private int rows;

    void add(byte[] from, int start, int length, long number) {
        if (rows == numbers.length) {
            lengths = Arrays.copyOf(lengths, 2 * rows);
            numbers = Arrays.copyOf(numbers, 2 * rows);
        }
        bytes.addValue(from, start, length);
        lengths[rows] = length;
        numbers[rows++] = number;
    }

    void add(PackedRows.Block block, int row, long number) {
        add(block.bytes(), block.starts()[row], block.starts()[row + 1] - block.starts()[row], number);
    }

    boolean isEmpty() {
        return rows == 0;
    }

    boolean isFull() {
        return bytes.size() >= FULL_BYTES;
    }

    long firstNumber() {
        return numbers[0];
    }

    /** Empties the bin. */
    Parcel take(boolean withLengths, boolean withNumbers) {
        Parcel parcel = new Parcel(
                rows,
                Arrays.copyOf(bytes.array(), bytes.size() + Bytes.SLACK),
                Arrays.copyOf(lengths, withLengths ? rows : 0),
                Arrays.copyOf(numbers, withNumbers ? rows : 0));
        bytes.setSize(0);
        rows = 0;
        return parcel;
    }
}
