package dev.samovar.format.csv;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Numerals;
import dev.samovar.data.TextColumn;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Writes rows as delimited text. A cell is copied a word at a time, and looked at on the way; only a row in which
 * something might need quotes is written again, with care.
 */
public final class CsvRenderer {
    private final Dialect dialect;
    private final byte[] lineEnd;
    private final boolean guardsFormulas;
    private final long delimiters;
    private final long quotes;
    private final BitSet alwaysQuoted = new BitSet();

    CsvRenderer(Dialect dialect, String lineEnd, boolean guardsFormulas) {
        this.dialect = dialect;
        this.lineEnd = lineEnd.getBytes(StandardCharsets.UTF_8);
        this.guardsFormulas = guardsFormulas;
        this.delimiters = Bytes.repeated(dialect.delimiter()[0]);
        this.quotes = Bytes.repeated(dialect.quote());
    }

    /** Commas, double quotes and LF. */
    public static CsvRenderer standard() {
        return new CsvRenderer(Dialect.of(",", "\""), "\n", false);
    }

    void alwaysQuote(int[] positions) {
        alwaysQuoted.clear();
        Arrays.stream(positions).forEach(alwaysQuoted::set);
    }

    /** One row of text, with its line end. */
    public String line(List<String> cells) {
        ByteBuilder out = new ByteBuilder(64);
        addLine(cells, out);
        return out.toString();
    }

    /** Adds the same as UTF-8. */
    public void addLine(List<String> cells, ByteBuilder out) {
        ByteBuilder cell = new ByteBuilder(128);
        for (int position = 0; position < cells.size(); position++) {
            cell.setSize(0);
            writeCell(cell.add(cells.get(position)).array(), 0, cell.size(), position, cells.size(), out);
        }
        out.add(lineEnd);
    }

    public void render(Batch batch, ByteBuilder out) {
        TextColumn[] columns = new TextColumn[batch.width()];
        for (int position = 0; position < columns.length; position++) {
            columns[position] = batch.column(position).asText();
        }
        boolean quick =
                dialect.delimiter().length == 1 && !guardsFormulas && alwaysQuoted.isEmpty() && columns.length > 0;
        for (int row = 0; row < batch.size(); row++) {
            if (!quick || !writeQuickly(columns, row, out)) {
                writeCarefully(columns, row, out);
            }
        }
    }

    private boolean writeQuickly(TextColumn[] columns, int row, ByteBuilder out) {
        byte[] target = out.array();
        int at = out.size();
        long suspects = 0;
        for (TextColumn column : columns) {
            long span = column.spanAt(row);
            byte[] source = column.bytes();
            int start = TextColumn.startOf(span);
            int length = TextColumn.lengthOf(span);
            if (at + length + 2 * Bytes.SLACK > target.length) {
                return false;
            }
            int done = 0;
            for (; length - done > 8; done += 8) {
                long word = Bytes.word(source, start + done);
                Bytes.setWord(target, at + done, word);
                suspects |= suspectsIn(word);
            }
            long word = Bytes.word(source, start + done);
            Bytes.setWord(target, at + done, word);
            suspects |= suspectsIn(word) & Bytes.firstBytes(length - done);
            at += length;
            target[at++] = (byte) delimiters;
        }
        if ((suspects & Bytes.HIGH_BITS) != 0 || at == out.size() + 1) {
            return false;
        }
        target[at - 1] = lineEnd[0];
        target[at] = '\n';
        out.setSize(at - 1 + lineEnd.length);
        return true;
    }

    /** Sets the high bit of each delimiter, quote or control character, and maybe of bytes after one. */
    private long suspectsIn(long word) {
        long delimiter = word ^ delimiters;
        long quote = word ^ quotes;
        return ((delimiter - Bytes.ONES) & ~delimiter)
                | (((quote - Bytes.ONES) | (word - Bytes.repeated('\r' + 1))) & ~word);
    }

    private void writeCarefully(TextColumn[] columns, int row, ByteBuilder out) {
        for (int position = 0; position < columns.length; position++) {
            TextColumn column = columns[position];
            int start = column.start(row);
            writeCell(column.bytes(), start, start + column.length(row), position, columns.length, out);
        }
        out.add(lineEnd).reserve(4096);
    }

    private void writeCell(byte[] bytes, int start, int end, int position, int width, ByteBuilder out) {
        if (position > 0) {
            out.add(dialect.delimiter());
        }
        // A row of one empty cell is quoted, or it would be an empty line.
        boolean quoted = dialect.quote() != Dialect.NO_QUOTE
                && (start == end ? width == 1 : alwaysQuoted.get(position) || needsQuotes(bytes, start, end));
        if (quoted) {
            out.add(dialect.quote());
        }
        if (guardsFormulas && looksLikeFormula(bytes, start, end)) {
            out.add('\'');
        }
        int from = start;
        for (int quote = quoted ? Bytes.indexOf(bytes, from, end, dialect.quote()) : -1;
                quote >= 0;
                quote = Bytes.indexOf(bytes, quote + 1, end, dialect.quote())) {
            // The quote ends this piece and begins the next, and so is doubled.
            out.addValue(bytes, from, quote + 1 - from);
            from = quote;
        }
        out.addValue(bytes, from, end - from);
        if (quoted) {
            out.add(dialect.quote());
        }
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        for (int word = start; word < end; word += 8) {
            long suspects = suspectsIn(Bytes.word(bytes, word)) & Bytes.firstBytes(Math.min(8, end - word));
            for (suspects &= Bytes.HIGH_BITS; suspects != 0; suspects &= suspects - 1) {
                int at = word + (Long.numberOfTrailingZeros(suspects) >>> 3);
                if (bytes[at] == dialect.quote() || Dialect.isLineBreak(bytes[at]) || startsDelimiter(bytes, at, end)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A value that ends in the first part of a longer delimiter would run into it, so that counts too. */
    private boolean startsDelimiter(byte[] bytes, int at, int end) {
        byte[] delimiter = dialect.delimiter();
        for (int i = 0; i < delimiter.length && at + i < end; i++) {
            if (bytes[at + i] != delimiter[i]) {
                return false;
            }
        }
        return true;
    }

    private static boolean looksLikeFormula(byte[] bytes, int start, int end) {
        return start < end
                && "=+-@\t\r".indexOf(bytes[start]) >= 0
                && Numerals.read(bytes, start, end - start) == Numerals.NONE;
    }
}
