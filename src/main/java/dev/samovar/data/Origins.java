package dev.samovar.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the rows of a batch came from, so that an error can name a file and a line and show the row as it was read. */
public final class Origins {
    private static final int LINE_BITS = 40;

    private final long[] places;
    private final List<Column> cells;
    private final boolean joined;
    private final int @Nullable [] picks;

    private Origins(long[] places, List<Column> cells, boolean joined, int @Nullable [] picks) {
        this.places = places;
        this.cells = cells;
        this.joined = joined;
        this.picks = picks;
    }

    /** For rows that a step made, at {@link #place places} that stand for them; 0 is no place. */
    public static Origins at(long[] places) {
        return new Origins(places, List.of(), false, null);
    }

    /** For one row that could not be cut into cells, given as comma-separated text. */
    public static Origins ofRow(long place, String rowAsRead) {
        return new Origins(new long[] {place}, List.of(Column.repeat(Type.TEXT, rowAsRead, 1)), true, null);
    }

    static Origins read(long[] places, List<Column> cells) {
        return new Origins(places, cells, false, null);
    }

    static Origins unpacked(long[] places, TextColumn rowsAsRead) {
        return new Origins(places, List.of(rowsAsRead), true, null);
    }

    /** One number for a line of the input that the run knows by {@code source}. Later lines have larger numbers. */
    public static long place(int source, long line) {
        return (long) source << LINE_BITS | line;
    }

    public static int sourceOf(long place) {
        return (int) (place >>> LINE_BITS);
    }

    public static long lineOf(long place) {
        return place & ((1L << LINE_BITS) - 1);
    }

    /** The row's position in the batch that it was selected from, before any step removed or repeated rows. */
    public int position(int row) {
        return picks == null ? row : picks[row];
    }

    public long placeAt(int row) {
        return places[position(row)];
    }

    /** The same rows, at the places that the function gives for theirs. */
    public Origins moved(LongUnaryOperator move) {
        return new Origins(Arrays.stream(places).map(move).toArray(), cells, joined, picks);
    }

    /** The row as the source read it, as a line of comma-separated text, or null if that is not known. */
    public @Nullable String rowAsRead(int row) {
        if (cells.isEmpty()) {
            return null;
        }
        return joined ? cells.get(0).text(position(row)) : commaSeparated(cells, position(row));
    }

    /** One row of some columns as a line of comma-separated text. */
    public static String commaSeparated(List<Column> columns, int row) {
        ByteBuilder line = new ByteBuilder(64);
        writeLine(columns, row, line);
        return line.toString();
    }

    /** The {@link #rowAsRead} of the first rows, without making a string of each. */
    TextColumn rowsAsRead(int count) {
        TextBuilder lines = new TextBuilder(Type.CELL, count);
        for (int row = 0; row < count; row++) {
            if (joined) {
                cells.get(0).write(position(row), lines.bytes());
            } else {
                writeLine(cells, position(row), lines.bytes());
            }
            lines.endValue(Type.CELL);
        }
        return lines.build();
    }

    private static void writeLine(List<Column> columns, int row, ByteBuilder out) {
        for (int position = 0; position < columns.size(); position++) {
            Column column = columns.get(position);
            int start = (position > 0 ? out.add(',') : out).size();
            if (!column.isNull(row)) {
                column.write(row, out);
            }
            if (needsQuotes(out.array(), start, out.size())) {
                out.setSize(start);
                out.add("\"" + String.valueOf(column.text(row)).replace("\"", "\"\"") + '"');
            }
        }
    }

    private static boolean needsQuotes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == ',' || bytes[at] == '"' || bytes[at] == '\n' || bytes[at] == '\r') {
                return true;
            }
        }
        return false;
    }

    int @Nullable [] picks() {
        return picks;
    }

    Origins picked(int[] newPicks) {
        return new Origins(places, cells, joined, newPicks);
    }
}
