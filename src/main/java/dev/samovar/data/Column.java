package dev.samovar.data;

import org.jspecify.annotations.Nullable;

/** The values of one column of a batch. A column never changes, so batches and threads share it. */
public abstract sealed class Column permits TextColumn, PrimitiveColumn {
    private final Type type;
    private final int size;

    Column(Type type, int size) {
        this.type = type;
        this.size = size;
    }

    /** A column of {@code size} times one value. */
    public static Column repeat(Type type, @Nullable Object value, int size) {
        ColumnBuilder one = ColumnBuilder.of(type, 1);
        one.add(value);
        return one.build().take(new int[size]);
    }

    public final Type type() {
        return type;
    }

    public final int size() {
        return size;
    }

    public abstract boolean isNull(int row);

    /** Whether the value is null, or text that is empty or blank. */
    public boolean isMissing(int row) {
        return isNull(row);
    }

    /** One value as an object of the class that {@link Type#ofValue} lists. Not for loops that must be fast. */
    public abstract @Nullable Object get(int row);

    /** One value as it is written to a text file. Not for loops that must be fast. */
    public @Nullable String text(int row) {
        if (isNull(row)) {
            return null;
        }
        ByteBuilder text = new ByteBuilder(24);
        write(row, text);
        return text.toString();
    }

    /** Adds a value that is not null as it is written to a text file. */
    public abstract void write(int row, ByteBuilder out);

    /** These rows in this order; a row may repeat, and -1 gives null. */
    public abstract Column take(int[] rows);

    /** Every value as it is written to a text file. The values keep their type as {@link TextColumn#typeAt}. */
    public TextColumn asText() {
        TextBuilder text = new TextBuilder(Type.CELL, size);
        for (int row = 0; row < size; row++) {
            if (isNull(row)) {
                text.addNull();
            } else {
                write(row, text.bytes());
                text.endValue(type);
            }
        }
        return text.build();
    }

    /** Every value as bytes that {@link PrimitiveBuilder#addPacked} reads back. */
    abstract TextColumn packed();
}
