package dev.samovar.data;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a column of text, cells or binary data. */
public final class TextBuilder extends ColumnBuilder {
    private final Type type;
    private final ByteBuilder bytes;
    private long[] spans;
    private int size;
    private int valueStart;

    public TextBuilder(Type type, int capacity) {
        this.type = type;
        this.bytes = new ByteBuilder(capacity * 10);
        this.spans = new long[capacity];
    }

    @Override
    public int size() {
        return size;
    }

    /** Where the next value is written, piece by piece, before {@link #endValue}. */
    public ByteBuilder bytes() {
        return bytes;
    }

    /** Ends the value written to {@link #bytes}. As a {@link Type#CELL} it will be inferred, and is null if empty. */
    public void endValue(Type mark) {
        int length = bytes.size() - valueStart;
        if (length > TextColumn.LONGEST) {
            throw new Failure(Place.NOWHERE, "a value is longer than the limit of 256 MiB.", "");
        }
        if (size == spans.length) {
            spans = Arrays.copyOf(spans, Math.max(8, 2 * size));
        }
        spans[size++] = TextColumn.span(valueStart, length, mark);
        valueStart = bytes.size();
    }

    /** Adds null, and forgets whatever was written of this value. */
    @Override
    public void addNull() {
        bytes.setSize(valueStart);
        endValue(Type.CELL);
    }

    /** Adds what an input or a route spelt, to be inferred like a cell of a text file. */
    public void addCell(@Nullable String text) {
        if (text != null) {
            bytes.add(text);
        }
        endValue(Type.CELL);
    }

    /** In a column of cells the value keeps its type, so a string stays text. */
    @Override
    public void add(@Nullable Object value) {
        if (value == null) {
            addNull();
        } else if (value instanceof String text) {
            bytes.add(text);
            endValue(Type.TEXT);
        } else if (type == Type.BINARY) {
            bytes.add((byte[]) value);
            endValue(Type.BINARY);
        } else {
            add(Column.repeat(Type.ofValue(value), value, 1), 0);
        }
    }

    @Override
    public void add(Column column, int row) {
        if (column.isNull(row)) {
            addNull();
        } else if (column instanceof TextColumn text && (type == Type.BINARY || text.type() != Type.BINARY)) {
            bytes.addValue(text.bytes(), text.start(row), text.length(row));
            endValue(text.typeAt(row));
        } else {
            column.write(row, bytes);
            endValue(column.type());
        }
    }

    @Override
    public TextColumn build() {
        return new TextColumn(type, size, bytes.array(), spans, 0, 1);
    }
}
