package dev.samovar.step.aggregate;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Selection;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;

/** Replaces a few values of a column, and leaves the others as they came. */
public final class Patch {
    private static final long START_BITS = 0xFFFF_FFFFL;

    private Patch() {}

    /** The rows whose value is null, empty or blank. */
    public static int[] missingRows(Column column) {
        Selection missing = new Selection(column.size());
        for (int row = 0; row < column.size(); row++) {
            missing.addIf(row, column.isMissing(row));
        }
        return missing.toArray();
    }

    /** The column with null in these rows. */
    public static Column clear(Column column, int[] rows) {
        if (rows.length == 0) {
            return column;
        }
        int[] picks = Selection.range(0, column.size());
        for (int row : rows) {
            picks[row] = -1;
        }
        return column.take(picks);
    }

    /** The column with value {@code i} in row {@code rows[i]}. The rows ascend; text and cells take any values. */
    public static Column put(Column column, int[] rows, Column values) {
        if (rows.length == 0) {
            return column;
        }
        if (column instanceof TextColumn text) {
            return putText(text, rows, text.type() == Type.BINARY ? (TextColumn) values : values.asText());
        }
        ColumnBuilder result = ColumnBuilder.of(column.type(), column.size());
        int next = 0;
        for (int row = 0; row < column.size(); row++) {
            if (next < rows.length && rows[next] == row) {
                result.add(values, next++);
            } else {
                result.add(column, row);
            }
        }
        return result.build();
    }

    private static Column putText(TextColumn column, int[] rows, TextColumn values) {
        byte[] bytes = new ByteBuilder(0).reserve(column.totalLength() + values.totalLength());
        long[] spans = new long[column.size()];
        int at = 0;
        for (int row = 0; row < spans.length; row++) {
            spans[row] = copy(column, row, bytes, at);
            at += TextColumn.lengthOf(spans[row]);
        }
        for (int i = 0; i < rows.length; i++) {
            spans[rows[i]] = copy(values, i, bytes, at);
            at += values.length(i);
        }
        return new TextColumn(column.type(), bytes, spans);
    }

    private static long copy(TextColumn from, int row, byte[] to, int at) {
        long span = from.spanAt(row);
        Bytes.copy(from.bytes(), TextColumn.startOf(span), to, at, TextColumn.lengthOf(span));
        return (span & ~START_BITS) | at;
    }
}
