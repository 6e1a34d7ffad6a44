package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import java.io.Serializable;
import java.util.Iterator;

/**
 * A block of packed rows: the record that Spark moves.
 *
 * @param lengths of each row's bytes, where the receiver takes the rows apart, and else empty
 * @param numbers where each row stands in its stream, while it is away from its partition, and else empty
 */
public record Parcel(int rows, byte[] bytes, int[] lengths, long[] numbers) implements Serializable {
    public static Parcel of(Batch batch, PackedRows packing) {
        return new Parcel(batch.size(), packing.pack(batch).bytes(), new int[0], new long[0]);
    }

    public Batch unpack(PackedRows packing) {
        return packing.unpack(bytes, 0, rows);
    }

    /** The rows of some parcels, each unpacked when its turn comes. */
    public static Rows rows(Iterator<Parcel> parcels, Schema schema, Run run) {
        PackedRows packing = run.packing(schema);
        return new Rows(schema, () -> {
            Parcel parcel = parcels.hasNext() ? parcels.next() : null;
            return parcel == null ? null : ledger -> parcel.unpack(packing);
        });
    }
}
