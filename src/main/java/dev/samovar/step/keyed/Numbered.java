package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import java.util.concurrent.atomic.AtomicLong;

/** Numbered rows: their last column is an integer that says where they belong, and never falls from row to row. */
public final class Numbered {
    private Numbered() {}

    public static Schema schema(Schema schema) {
        return withHidden(schema, Type.INTEGER);
    }

    /** Adds a column for a step's own use, under a name that no other has. */
    public static Schema withHidden(Schema schema, Type type) {
        String name = "#" + schema.size();
        while (schema.find(name) >= 0) {
            name += "#";
        }
        return schema.with(schema.size(), new Field(name, type));
    }

    /** Numbers the rows from 0. */
    public static Rows rows(Rows rows) {
        AtomicLong count = new AtomicLong();
        return rows.inOrder(
                schema(rows.schema()),
                (batch, ledger) -> batch.size(),
                (batch, size, ledger) -> batch(batch, count.getAndAdd(size)));
    }

    /** Gives the rows rising numbers with gaps between batches, so that no batch has to wait for the one before. */
    public static Rows ascending(Rows rows) {
        AtomicLong batches = new AtomicLong();
        return new Rows(schema(rows.schema()), () -> {
            Rows.Task task = rows.producer().next();
            long first = batches.getAndIncrement() << (Integer.SIZE - 1);
            return task == null ? null : ledger -> batch(task.compute(ledger), first);
        });
    }

    public static Batch batch(Batch batch, long first) {
        return batch(batch, range(first, batch.size()));
    }

    public static Batch batch(Batch batch, long[] numbers) {
        return batch.with(batch.width(), new LongColumn(Type.INTEGER, numbers, null));
    }

    public static long[] numbers(Batch numbered) {
        return ((LongColumn) numbered.column(numbered.width() - 1)).values();
    }

    /** The rows without their numbers. */
    public static Rows plain(Rows numbered) {
        return numbered.project(Selection.range(0, numbered.schema().size() - 1));
    }

    static long[] range(long first, int size) {
        long[] numbers = new long[size];
        for (int row = 0; row < size; row++) {
            numbers[row] = first + row;
        }
        return numbers;
    }
}
