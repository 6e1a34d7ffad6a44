package dev.samovar.step.sorting;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.step.keyed.Ignore;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column to sort by, within one run. Undeclared cells are read as what most of them are, which is known only after
 * the last. Until then they are read as what the first ones are.
 */
final class KeyColumn {
    private final int position;
    private final Field field;
    private final KeyBytes.Direction direction;
    private final Collation collation;
    private final boolean anyCase;
    private final ZoneId zone;
    private final Census census = new Census();
    private boolean settled;
    private @Nullable Type reading;

    KeyColumn(
            int position,
            Field field,
            KeyBytes.Direction direction,
            Collation collation,
            boolean anyCase,
            ZoneId zone) {
        this.anyCase = anyCase;
        this.position = position;
        this.field = field;
        this.direction = direction;
        this.collation = collation;
        this.zone = zone;
        this.settled = field.type() != Type.CELL;
    }

    /** This column's part of each row's key. Any thread may ask, but once only for each row until it is settled. */
    TextColumn keys(Batch batch, RowErrors errors) {
        Column column = batch.column(position);
        Type type = settled ? reading : readingAfter(Census.of(column.asText()));
        if (type != null && type != Type.TEXT) {
            column = new Conversion(field, type, zone).apply(column, errors);
        }
        return KeyBytes.of(anyCase ? Ignore.fold(column, List.of(Ignore.CASE)) : column, direction, collation);
    }

    /** The guess can wait for the first value, since null has the same key in every reading. */
    private synchronized @Nullable Type readingAfter(Census batch) {
        census.add(batch);
        if (reading == null) {
            reading = census.verdict();
        }
        return reading;
    }

    /** Ends the guessing when all rows have been seen, and tells whether the keys made so far are right. */
    synchronized boolean settle(Census all) {
        Type guess = reading;
        reading = all.verdict();
        settled = true;
        return guess == reading;
    }

    boolean isSettled() {
        return settled;
    }

    /** Of the rows that have been given keys so far. */
    Census census() {
        return census;
    }
}
