package dev.samovar.expression;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.IsoDates;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.TextColumn;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The arguments of a function in one row. None is null, and each has the type that the function asked for. */
final class Row {
    private final Column[] columns;
    private int at;
    private boolean givesNull;
    private @Nullable Object scratch;

    Row(Column[] columns) {
        this.columns = columns;
    }

    void moveTo(int row) {
        at = row;
        givesNull = false;
    }

    /** Makes the result of a function of text null, whatever it has written. */
    void giveNull() {
        givesNull = true;
    }

    boolean givesNull() {
        return givesNull;
    }

    /** The one object that a function reuses for the rows of a batch. */
    <T> T scratch(Class<T> type, Supplier<T> maker) {
        if (scratch == null) {
            scratch = maker.get();
        }
        return type.cast(scratch);
    }

    int size() {
        return columns.length;
    }

    /** Only for a function that {@link RowWise#takingNulls takes nulls}. */
    boolean isNull(int argument) {
        return columns[argument].isNull(at);
    }

    /** An integer, or a date as days since 1970. */
    long integer(int argument) {
        return ((LongColumn) columns[argument]).value(at);
    }

    /** An integer that counts characters or places, and so means the same past a billion. */
    int count(int argument) {
        return (int) Math.max(-1_000_000_000, Math.min(1_000_000_000, integer(argument)));
    }

    double real(int argument) {
        return ((DoubleColumn) columns[argument]).value(at);
    }

    BigDecimal decimal(int argument) {
        return ((DecimalColumn) columns[argument]).value(at);
    }

    /** The digits of a decimal, or {@link Decimals#LARGE} if they are too many for a long. */
    long unscaled(int argument) {
        DecimalColumn column = (DecimalColumn) columns[argument];
        return column.isLarge(at) ? Decimals.LARGE : Decimals.small(column.unscaled(at));
    }

    int scale(int argument) {
        return ((DecimalColumn) columns[argument]).scale(at);
    }

    long seconds(int argument) {
        return ((MomentColumn) columns[argument]).seconds(at);
    }

    /** The day of a timestamp, counted from 1970. */
    long day(int argument) {
        return Math.floorDiv(seconds(argument), IsoDates.SECONDS_PER_DAY);
    }

    int nanos(int argument) {
        return ((MomentColumn) columns[argument]).nanos(at);
    }

    LocalDateTime timestamp(int argument) {
        return LocalDateTime.ofEpochSecond(seconds(argument), nanos(argument), ZoneOffset.UTC);
    }

    String string(int argument) {
        return ((TextColumn) columns[argument]).string(at);
    }

    /** The array that holds a text, from {@link #start} up to {@link #end}. */
    byte[] bytes(int argument) {
        return ((TextColumn) columns[argument]).bytes();
    }

    int start(int argument) {
        return ((TextColumn) columns[argument]).start(at);
    }

    int length(int argument) {
        return ((TextColumn) columns[argument]).length(at);
    }

    int end(int argument) {
        long span = ((TextColumn) columns[argument]).spanAt(at);
        return TextColumn.startOf(span) + TextColumn.lengthOf(span);
    }

    /** Adds a value of any type as it is written to a text file. */
    void write(int argument, ByteBuilder out) {
        columns[argument].write(at, out);
    }

    /** The values, for a message. */
    String describe() {
        StringJoiner values = new StringJoiner(" and ");
        for (Column column : columns) {
            values.add(Words.quote(String.valueOf(column.text(at))));
        }
        return values.toString();
    }
}
