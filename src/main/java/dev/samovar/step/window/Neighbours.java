package dev.samovar.step.window;

import dev.samovar.data.Batch;
import dev.samovar.data.Blend;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.LongColumn;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import java.util.Iterator;

/** A second reading of sorted rows, which keeps a fixed distance from the first. No distance costs memory. */
final class Neighbours {
    private final WindowCall.Shift shift;
    private final int rowNumbers;
    private final long size;
    private final Iterator<Batch> batches;
    private Batch batch;

    /** The positions, among all rows, of the first in {@link #batch} and of the next to be given a neighbour. */
    private long first;

    private long next;

    /** The rows have their row numbers at a position. */
    Neighbours(WindowCall.Shift shift, Spool rows, int rowNumbers) {
        this.shift = shift;
        this.rowNumbers = rowNumbers;
        this.size = rows.size();
        Rows needed = rows.rows().project(shift.position(), rowNumbers);
        this.batches = needed.iterator();
        // Begun now, since the first reading may end and close the spool before a neighbour is wanted.
        this.batch = batches.hasNext() ? nextBatch() : Batch.empty(needed.schema());
    }

    /** The values for the next batch of the first reading. */
    Column valuesFor(Batch own) {
        LongColumn numbers = (LongColumn) own.column(rowNumbers);
        Column fallback = shift.fallback() < 0
                ? Column.repeat(shift.field().type(), null, own.size())
                : Blend.widen(own.column(shift.fallback()), shift.field());
        ColumnBuilder values = ColumnBuilder.of(shift.field().type(), own.size());
        for (int row = 0; row < own.size(); row++) {
            int other = seek(next++ + shift.offset());
            // Row numbers start again with each group, so only within one do they differ by the distance.
            if (other >= 0 && ((LongColumn) batch.column(1)).value(other) - numbers.value(row) == shift.offset()) {
                values.add(batch.column(0), other);
            } else {
                values.add(fallback, row);
            }
        }
        return values.build();
    }

    /** Moves on to the batch that has a position, and returns its row there; -1 if there is none. */
    private int seek(long position) {
        if (position < 0 || position >= size) {
            return -1;
        }
        while (position >= first + batch.size()) {
            first += batch.size();
            batch = nextBatch();
        }
        return (int) (position - first);
    }

    private Batch nextBatch() {
        Batch read = batches.next();
        return read.with(0, Blend.widen(read.column(0), shift.field()));
    }
}
