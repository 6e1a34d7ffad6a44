package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.format.Layout;
import dev.samovar.problem.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The cells of some rows of a sheet, as a reader finds them. Only rows and cells that hold something are kept. */
final class CellBlock {
    /** Marks a formula that was saved without its result. No cell holds binary data, so that mark is free. */
    static final Type UNCALCULATED = Type.BINARY;

    private static final int MOST_BYTES = 64 << 20;

    private final ByteBuilder bytes;
    private int valueStart;
    private int[] numbers = new int[64];
    private int[] firstCells = new int[64];
    private int rows;
    private int[] columns;
    private long[] spans;
    private int cells;
    private int number;
    private boolean rowKept;
    private boolean numbered;
    private int unnumberedRows;

    CellBlock(int expectedCells) {
        bytes = new ByteBuilder(expectedCells * 8);
        columns = new int[expectedCells + 1];
        spans = new long[expectedCells + 1];
    }

    /** Starts the row after the last one. */
    void startRow() {
        number++;
        rowKept = false;
    }

    /** Says which row has been started, before it has a cell. */
    void numberRow(int rowNumber) {
        number = rowNumber;
        numbered = true;
    }

    /** Where the next value is written before {@link #endCell}. */
    ByteBuilder bytes() {
        return bytes;
    }

    /** Ends a cell; with no bytes and {@link Type#CELL} it is a null that keeps its row. */
    void endCell(int column, Type type) {
        if (!rowKept) {
            keepRow();
        }
        if (cells == spans.length || column >= Layout.MOST_COLUMNS || bytes.size() > MOST_BYTES) {
            makeRoom(column);
        }
        columns[cells] = column;
        spans[cells++] = TextColumn.span(valueStart, bytes.size() - valueStart, type);
        valueStart = bytes.size();
    }

    private void makeRoom(int column) {
        if (column >= Layout.MOST_COLUMNS) {
            throw Damage.pastLimit(
                    "there are more columns than the limit of " + Words.number(Layout.MOST_COLUMNS) + ".");
        }
        if (bytes.size() > MOST_BYTES) {
            throw Damage.pastLimit("the text of a row is longer than the limit of " + (MOST_BYTES >> 20) + " MiB.");
        }
        columns = Arrays.copyOf(columns, 2 * cells);
        spans = Arrays.copyOf(spans, 2 * cells);
    }

    private void keepRow() {
        if (rows == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * rows);
            firstCells = Arrays.copyOf(firstCells, 2 * rows);
        }
        numbers[rows] = number;
        firstCells[rows++] = cells;
        unnumberedRows += numbered ? 0 : 1;
        rowKept = true;
    }

    /** Numbers the rows that did not say their number, given that of the row before them; returns the last row's. */
    int follow(int previous) {
        for (int row = 0; row < unnumberedRows; row++) {
            numbers[row] += previous;
        }
        return numbered ? number : previous + number;
    }

    int rows() {
        return rows;
    }

    int number(int row) {
        return numbers[row];
    }

    /** The cells of a row are those from here up to the next row's first. */
    int firstCell(int row) {
        return row < rows ? firstCells[row] : cells;
    }

    int column(int cell) {
        return columns[cell];
    }

    long span(int cell) {
        return spans[cell];
    }

    /** The span at a row's number and a column, or null's. */
    long find(int rowNumber, int column) {
        int row = Arrays.binarySearch(numbers, 0, rows, rowNumber);
        int cell = row < 0 ? -1 : Arrays.binarySearch(columns, firstCell(row), firstCell(row + 1), column);
        return cell < 0 ? 0 : spans[cell];
    }

    /** Copies a value of another block to this one, and returns its span here. */
    long adopt(byte[] value, Type type) {
        int start = bytes.size();
        bytes.add(value);
        return TextColumn.span(start, value.length, type);
    }

    byte[] copyOf(long span) {
        return Arrays.copyOfRange(
                bytes.array(), TextColumn.startOf(span), TextColumn.startOf(span) + TextColumn.lengthOf(span));
    }

    String text(long span) {
        return new String(copyOf(span), StandardCharsets.UTF_8);
    }
}
