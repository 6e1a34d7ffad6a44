package dev.samovar.format.excel;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Numerals;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;

/** Renders settled rows as the XML of a sheet, on any thread. Text is written inline, so no table of strings grows. */
final class RowRenderer {
    private static final int PIECE_BYTES = 512 << 10;
    private static final Markup ROW = new Markup("<row r=\"");
    private static final Markup ROW_CONTENT = new Markup("\">");
    private static final Markup ROW_END = new Markup("</row>");
    private static final Markup VALUE = new Markup("\"><v>");
    private static final Markup VALUE_END = new Markup("</v></c>");
    private static final Markup TRUE = new Markup("\" t=\"b\"><v>1</v></c>");
    private static final Markup FALSE = new Markup("\" t=\"b\"><v>0</v></c>");
    private static final Markup TEXT = new Markup("\" t=\"inlineStr\"><is><t>");
    private static final Markup SPACED_TEXT = new Markup("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    private static final Markup TEXT_END = new Markup("</t></is></c>");
    private static final Markup EMPTY = new Markup("\"/>");
    private static final Markup[] LOOKS = new Markup[Looks.CODES.size()];

    static {
        for (int look = 0; look < LOOKS.length; look++) {
            LOOKS[look] = style(look);
        }
    }

    private final Markup[] openings;
    private final int[] styles;
    private final Markup[] styleMarkup;

    private record Markup(byte[] bytes, int length) {
        Markup(String ascii) {
            this(new ByteBuilder(ascii.length()).add(ascii).array(), ascii.length());
        }

        void writeTo(ByteBuilder out) {
            out.addValue(bytes, 0, length);
        }
    }

    /** Takes the style of each column's numbers and dates, or {@link Looks#GENERAL} where each value decides. */
    RowRenderer(int[] styles) {
        this.styles = styles;
        this.openings = new Markup[styles.length];
        this.styleMarkup = new Markup[styles.length];
        for (int position = 0; position < styles.length; position++) {
            openings[position] = new Markup("<c r=\"".concat(CellNames.letters(position)));
            styleMarkup[position] = style(styles[position]);
        }
    }

    private static Markup style(int number) {
        return new Markup(number == Looks.GENERAL ? "" : "\" s=\"".concat(Integer.toString(number)));
    }

    /** Renders from one row of a batch on, until the XML is large enough for a piece; returns the row after its last. */
    int render(Batch rows, int from, int firstRow, ByteBuilder out) {
        TextColumn[] columns = new TextColumn[styles.length];
        for (int position = 0; position < columns.length; position++) {
            columns[position] = rows.column(position).asText();
        }
        byte[] digits = new byte[Bytes.SLACK];
        int row = from;
        for (; row < rows.size() && out.size() < PIECE_BYTES; row++) {
            renderRow(columns, row, digits, NumberOutput.outputInt(firstRow + row, digits, 0), out);
        }
        return row;
    }

    private void renderRow(TextColumn[] columns, int row, byte[] digits, int digitCount, ByteBuilder out) {
        ROW.writeTo(out);
        ROW_CONTENT.writeTo(out.addValue(digits, 0, digitCount));
        for (int position = 0; position < columns.length; position++) {
            if (!columns[position].isNull(row)) {
                openings[position].writeTo(out);
                renderCell(columns[position], row, position, out.addValue(digits, 0, digitCount));
            } else if (columns.length == 1) {
                // Without a cell, a null in the last row could not be told from the end of the sheet.
                openings[position].writeTo(out);
                EMPTY.writeTo(out.addValue(digits, 0, digitCount));
            }
        }
        ROW_END.writeTo(out);
    }

    private void renderCell(TextColumn cells, int row, int position, ByteBuilder out) {
        Type type = cells.typeAt(row);
        byte[] bytes = cells.bytes();
        int start = cells.start(row);
        int length = cells.length(row);
        if (type == Type.BOOLEAN) {
            (bytes[start] == 't' ? TRUE : FALSE).writeTo(out);
            return;
        }
        boolean formatted = styles[position] != Looks.GENERAL && type != Type.TEXT;
        (formatted ? styleMarkup[position] : LOOKS[Looks.of(cells, row)]).writeTo(out);
        if (type == Type.TEXT) {
            boolean spaced = length > 0 && ((bytes[start] & 0xFF) <= ' ' || (bytes[start + length - 1] & 0xFF) <= ' ');
            (spaced ? SPACED_TEXT : TEXT).writeTo(out);
            XmlText.write(bytes, start, length, out);
            TEXT_END.writeTo(out);
            return;
        }
        VALUE.writeTo(out);
        if (type.isNumber()) {
            out.addValue(bytes, start, length);
        } else if (type == Type.DATE) {
            Numerals.write(Serials.day(bytes, start), 0, out);
        } else {
            out.add(NumberOutput.toString(Serials.of(type, bytes, start, length), true));
        }
        VALUE_END.writeTo(out);
    }
}
