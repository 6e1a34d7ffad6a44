package dev.samovar.format.lines;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.Faults;
import dev.samovar.format.Input;
import dev.samovar.format.Utf8;
import dev.samovar.format.csv.BlockReader;
import dev.samovar.problem.Words;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** The lines of one file, which a format cuts into cells on all cores. Blank lines are skipped and counted. */
public final class LineFile {
    private final Input input;
    private final Charset charset;
    private final Stage stage;
    private final BlockReader blocks;
    private final int source;

    /**
     * Some lines that are not blank, without their line breaks.
     *
     * @param places where each stands in its file
     */
    record Lines(TextColumn text, long[] places) {
        int size() {
            return text.size();
        }
    }

    /** Makes the columns of some lines, on any thread. A line that it cannot cut gets nulls and a fault. */
    @FunctionalInterface
    public interface Cutter {
        List<? extends Column> cut(TextColumn lines, Faults faults);
    }

    /** Starts after {@code skip} physical lines. */
    public LineFile(Input input, Charset charset, long skip, Stage stage) {
        this.input = input;
        this.charset = charset;
        this.stage = stage;
        this.blocks = new BlockReader(input, input.openText(charset), BlockReader.BLOCK_BYTES);
        this.source = stage.run().sourceNumber(input.name());
        blocks.skipTo(skip + 1);
    }

    /** Some of the next lines, which stay unread. */
    Lines peek() {
        return linesOf(blocks.peek(BlockReader.BLOCK_BYTES), false);
    }

    void skipPast(long place) {
        blocks.skipTo(Origins.lineOf(place) + 1);
    }

    /** The remaining lines but the last {@code skipLast}. */
    public Rows rows(Schema schema, int skipLast, Cutter cutter) {
        Rows rows = new Rows(schema, () -> {
            BlockReader.Block block = blocks.nextLines(BlockReader.mostLinesFor(schema));
            return block == null ? null : ledger -> cut(block, schema, cutter, ledger);
        });
        return Faults.judged(rows, skipLast, stage);
    }

    private Batch cut(BlockReader.Block block, Schema schema, Cutter cutter, Ledger ledger) {
        Lines lines = linesOf(block, schema.size() == 1);
        int all = block.lines() + (isLineBreak(block.bytes()[block.length() - 1]) ? 0 : 1);
        ledger.later(() -> stage.dropped(all - lines.size()));
        Faults faults = new Faults();
        return faults.attachTo(Batch.read(lines.size(), cutter.cut(lines.text(), faults), lines.places()));
    }

    private Lines linesOf(BlockReader.Block block, boolean keepsSpaces) {
        byte[] bytes = block.bytes();
        int bad = Utf8.firstBadByte(bytes, 0, block.length());
        if (bad >= 0) {
            throw Utf8.notText(input.at(block.firstLine() + BlockReader.countLines(bytes, 0, bad)), "", charset);
        }
        long[] spans = new long[BlockReader.countLines(bytes, 0, block.length()) + 1];
        long[] places = new long[spans.length];
        long place = Origins.place(source, block.firstLine());
        int count = 0;
        for (int start = 0; start < block.length(); place++) {
            int end = lineEnd(bytes, start, block.length());
            int content = start;
            while (!keepsSpaces && content < end && (bytes[content] == ' ' || bytes[content] == '\t')) {
                content++;
            }
            if (content < end) {
                places[count] = place;
                spans[count++] = TextColumn.span(start, end - start);
            }
            start = end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
        }
        return new Lines(new TextColumn(Type.TEXT, count, bytes, spans, 0, 1), places);
    }

    private static int lineEnd(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at += 8) {
            long word = Bytes.word(bytes, at);
            long breaks = Bytes.equalBytes(word, Bytes.repeated('\n')) | Bytes.equalBytes(word, Bytes.repeated('\r'));
            if (breaks != 0) {
                return Math.min(end, at + (Long.numberOfTrailingZeros(breaks) >>> 3));
            }
        }
        return end;
    }

    private static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }

    /** Throws the row error for a value that would break its line. */
    public static void requireOneLine(TextColumn column, int row) {
        int end = column.start(row) + column.length(row);
        if (lineEnd(column.bytes(), column.start(row), end) < end) {
            throw new BadValue(Words.quote(column.string(row)) + " has a line break, which this format cannot hold");
        }
    }

    /** The columns of spans that lie row after row. */
    static List<TextColumn> cells(TextColumn lines, long[] spans, int width) {
        List<TextColumn> columns = new ArrayList<>();
        for (int position = 0; position < width; position++) {
            columns.add(new TextColumn(Type.CELL, lines.size(), lines.bytes(), spans, position, width));
        }
        return columns;
    }
}
