package dev.samovar.format.csv;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Numerals;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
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
        List<TextColumn> columns = new ArrayList<>();
        for (String cell : cells) {
            TextBuilder column = new TextBuilder(Type.TEXT, 1);
            column.add(cell);
            columns.add(column.build());
        }
        ByteBuilder out = new ByteBuilder(64);
        writeCarefully(columns.toArray(new TextColumn[0]), 0, out);
        return out.toString();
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
            if (position > 0) {
                out.add(dialect.delimiter());
            }
            // A row of one empty cell is quoted, or it would be an empty line.
            writeCell(
                    columns[position],
                    row,
                    columns[position].length(row) == 0 ? columns.length == 1 : alwaysQuoted.get(position),
                    out);
        }
        out.add(lineEnd).reserve(4096);
    }

    private void writeCell(TextColumn column, int row, boolean forced, ByteBuilder out) {
        byte[] bytes = column.bytes();
        int start = column.start(row);
        int end = start + column.length(row);
        boolean quoted = forced;
        for (int at = start; at < end && !quoted; at++) {
            quoted = bytes[at] == dialect.quote() || Dialect.isLineBreak(bytes[at]) || startsDelimiter(bytes, at, end);
        }
        quoted &= dialect.quote() != Dialect.NO_QUOTE;
        if (quoted) {
            out.add(dialect.quote());
        }
        if (guardsFormulas && looksLikeFormula(bytes, start, end)) {
            out.add('\'');
        }
        for (int at = start; at < end; at++) {
            if (bytes[at] == dialect.quote()) {
                out.add(bytes[at]);
            }
            out.add(bytes[at]);
        }
        if (quoted) {
            out.add(dialect.quote());
        }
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
