package dev.samovar.database;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import java.util.Iterator;

/** Spells rows for a bulk path. */
abstract class Encoder {
    /** The server works on one piece while the next is spelt. */
    private static final int PIECE_BYTES = 32 << 10;

    private final int[] positions;
    private final Iterator<Batch> batches;
    private final ByteBuilder out = new ByteBuilder(PIECE_BYTES + 1024);
    private Column[] columns = {};
    private int size;
    private int row;
    private int number;

    Encoder(Chunk rows, int[] positions) {
        this.positions = positions;
        this.batches = rows.batches().iterator();
    }

    /** @param number the row's in the chunk */
    abstract void write(Column[] columns, int row, int number, ByteBuilder out);

    final boolean hasNext() {
        return row < size || batches.hasNext();
    }

    /** Some whole rows, which last until the next call. */
    final ByteBuilder next() {
        if (row == size) {
            Batch batch = batches.next();
            columns = batch.project(positions).columns().toArray(Column[]::new);
            size = batch.size();
            row = 0;
        }
        out.setSize(0);
        while (row < size && out.size() < PIECE_BYTES) {
            write(columns, row++, number++, out);
        }
        return out;
    }
}
