package dev.samovar.data;

import org.jspecify.annotations.Nullable;

/** Makes a column a value at a time. It grows past its capacity if it must, and is spent once it has built. */
public abstract sealed class ColumnBuilder permits TextBuilder, PrimitiveBuilder {
    ColumnBuilder() {}

    public static ColumnBuilder of(Type type, int capacity) {
        return type.isText() || type == Type.BINARY
                ? new TextBuilder(type, capacity)
                : new PrimitiveBuilder(type, capacity);
    }

    public abstract int size();

    public abstract void addNull();

    /** Adds a value of the class that {@link Column#get} returns for this type. Text and cells take any of them. */
    public abstract void add(@Nullable Object value);

    /** Adds a row of a column of this type. Text and cells take a column of any type. */
    public abstract void add(Column column, int row);

    public abstract Column build();
}
