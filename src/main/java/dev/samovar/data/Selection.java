package dev.samovar.data;

import java.util.Arrays;

/** Collects the rows of a batch that a step keeps. */
public final class Selection {
    private int[] rows;
    private int size;

    /** For at most {@code capacity} offers. */
    public Selection(int capacity) {
        rows = new int[capacity];
    }

    /** All rows from {@code from} up to, not including, {@code to}. */
    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** Grows past the capacity if it must. */
    public void add(int row) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size + 1);
        }
        rows[size++] = row;
    }

    /** Takes no branch, which matters where the answer cannot be predicted. */
    public void addIf(int row, boolean kept) {
        rows[size] = row;
        size += kept ? 1 : 0;
    }

    public int size() {
        return size;
    }

    public int[] toArray() {
        return size == rows.length ? rows : Arrays.copyOf(rows, size);
    }
}
