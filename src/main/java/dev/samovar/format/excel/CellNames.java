package dev.samovar.format.excel;

/** Names such as {@code AB12}. Columns count from 0, and rows from 1 as Excel shows them. */
final class CellNames {
    /** The last row of an .xlsx sheet. */
    static final int LAST_ROW = 1 << 20;

    private CellNames() {}

    static String letters(int column) {
        String last = String.valueOf((char) ('A' + column % 26));
        return column < 26 ? last : letters(column / 26 - 1).concat(last);
    }

    /** Takes capital letters. */
    static int column(String letters) {
        return letters.chars().reduce(0, (number, letter) -> number * 26 + letter - 'A' + 1) - 1;
    }

    static String of(int column, long row) {
        return letters(column).concat(Long.toString(row));
    }
}
