package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.format.excel.Book.Heading;
import java.util.Arrays;
import java.util.List;

/** Finds how wide a sheet's columns must be to show their values. Safe for several threads. */
final class Widths {
    private static final int NARROWEST = 6;
    private static final int WIDEST = 60;
    private static final int MARGIN = 2;

    private final List<Heading> headings;
    private final int[] widths;

    Widths(List<Heading> headings) {
        this.headings = headings;
        this.widths = new int[headings.size()];
        Arrays.fill(widths, NARROWEST);
        TextColumn names =
                TextColumn.ofCells(headings.stream().map(Heading::name).toList());
        for (int position = 0; position < widths.length; position++) {
            // Bold letters are wider.
            widen(position, widthOf(names, position) * 9 / 8);
        }
    }

    /** Takes in some settled rows. */
    void measure(Batch rows) {
        for (int position = 0; position < widths.length; position++) {
            TextColumn cells = rows.column(position).asText();
            CellFormat format = headings.get(position).format();
            int widest = 0;
            for (int row = 0; row < cells.size() && widest < WIDEST; row++) {
                if (format != null && !cells.typeAt(row).isText()) {
                    widest = Math.max(widest, formattedWidth(cells, row, format));
                } else if (cells.length(row) > widest) {
                    widest = Math.max(widest, widthOf(cells, row));
                }
            }
            widen(position, widest);
        }
    }

    /** A generous guess, since a number that does not fit is shown as ####. */
    private static int formattedWidth(TextColumn cells, int row, CellFormat format) {
        int digits = cells.typeAt(row) == Type.DOUBLE ? Math.min(16, cells.length(row)) : cells.length(row);
        return cells.typeAt(row).isNumber() ? digits * 4 / 3 + 5 : format.code().length() + 4;
    }

    /** Characters from U+3000 up, which are mostly Chinese, Japanese, Korean or emoji, count twice. */
    private static int widthOf(TextColumn cells, int row) {
        byte[] bytes = cells.bytes();
        int width = 0;
        for (int at = cells.start(row), end = at + cells.length(row); at < end && width < WIDEST; at++) {
            int lead = bytes[at] & 0xFF;
            width += lead >= 0xE3 ? 2 : (lead & 0xC0) == 0x80 ? 0 : 1;
        }
        return width;
    }

    private synchronized void widen(int position, int width) {
        widths[position] = Math.max(widths[position], Math.min(WIDEST, width));
    }

    /** In characters. */
    synchronized int of(int position) {
        return widths[position] + MARGIN;
    }
}
