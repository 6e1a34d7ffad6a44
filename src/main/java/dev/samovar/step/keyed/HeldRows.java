package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Origins;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Spill;
import dev.samovar.flow.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Rows that are fetched by their position, in any order. One thread adds them all, and then any may fetch. */
final class HeldRows {
    private final Schema schema;
    private final PackedRows packing;
    private final Spill spill;
    private final PackedRows.Block nulls;
    private final List<Part> parts = new ArrayList<>();
    private int[] partOf = new int[16];
    private int size;
    private long footprint;

    /** Where there are no bytes, the rows lie in the spill from {@code position}. */
    private record Part(int first, int[] starts, byte @Nullable [] bytes, long position) {}

    HeldRows(Schema schema, Run run) {
        this.schema = schema;
        this.packing = run.packing(schema);
        this.spill = run.spill();
        this.nulls = packing.pack(nulls(schema, Origins.at(new long[1]), 1));
    }

    static Batch nulls(Schema schema, Origins origins, int size) {
        List<Column> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            columns.add(Column.repeat(field.type(), null, size));
        }
        return Batch.of(size, columns, origins);
    }

    Schema schema() {
        return schema;
    }

    int size() {
        return size;
    }

    /** The bytes that the rows take, on disk too. */
    long footprint() {
        return footprint;
    }

    /** The costly half of adding a batch, which may run on any thread. */
    PackedRows.Block pack(Batch batch) {
        return packing.pack(batch);
    }

    void add(PackedRows.Block block, boolean inMemory) {
        int end = Math.addExact(size, block.rows());
        if (end > partOf.length) {
            partOf = Arrays.copyOf(partOf, Math.max(end, 2 * size));
        }
        Arrays.fill(partOf, size, end, parts.size());
        long position =
                inMemory ? 0 : spill.write(block.bytes(), 0, block.length()).position();
        parts.add(new Part(size, block.starts(), inMemory ? block.bytes() : null, position));
        size = end;
        footprint += block.length() + 12L * block.rows();
    }

    void clear() {
        parts.clear();
        partOf = new int[0];
        size = 0;
        footprint = 0;
    }

    /** These rows in this order; -1 gives a row of nulls. */
    Batch take(int[] rows) {
        ByteBuilder packed = new ByteBuilder((int) Math.min(1 << 24, rows.length * (footprint / (size + 1))));
        int at = 0;
        while (at < rows.length) {
            int row = rows[at];
            int count = row < 0 ? 1 : neighbours(rows, at);
            if (row < 0) {
                packed.add(nulls.bytes(), 0, nulls.length());
            } else {
                copy(parts.get(partOf[row]), row, count, packed);
            }
            at += count;
        }
        return packing.unpack(packed.array(), 0, rows.length);
    }

    /** How many rows from here on lie one after another, so that one read of the disk fetches them all. */
    private int neighbours(int[] rows, int from) {
        int end = from + 1;
        while (end < rows.length && rows[end] == rows[end - 1] + 1 && partOf[rows[end]] == partOf[rows[from]]) {
            end++;
        }
        return end - from;
    }

    private void copy(Part part, int row, int count, ByteBuilder out) {
        int start = part.starts()[row - part.first()];
        int length = part.starts()[row - part.first() + count] - start;
        if (part.bytes() != null) {
            out.add(part.bytes(), start, length);
        } else {
            out.add(spill.read(new Spill.Extent(part.position() + start, length)), 0, length);
        }
    }

    /** Hands over these rows a batch at a time, each with its offset among them. */
    void scan(int[] rows, ObjIntConsumer<Batch> reader) {
        for (int from = 0; from < rows.length; from += Run.BATCH_ROWS) {
            reader.accept(take(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + Run.BATCH_ROWS))), from);
        }
    }

    void scan(Consumer<Batch> reader) {
        scan(Selection.range(0, size), (batch, offset) -> reader.accept(batch));
    }
}
