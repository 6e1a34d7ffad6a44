package dev.samovar.database.incremental;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.Keys;
import dev.samovar.data.Notation;
import dev.samovar.data.Schema;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;

/** What rows are recognised by: 128 bits each, from the values of some columns. */
final class Digests {
    static final int BYTES = 16;

    private final Schema declared;
    private final int[] positions;

    /** The schema has the types that the database declares. */
    Digests(Schema declared, List<String> columns) {
        this.declared = declared;
        this.positions = columns.stream().mapToInt(declared.names()::indexOf).toArray();
    }

    /** One digest after another. */
    byte[] of(Batch batch) {
        List<Column> columns = new ArrayList<>();
        for (int position : positions) {
            columns.add(
                    asDeclared(batch.column(position), declared.field(position).type()));
        }
        Keys keys = Keys.of(columns, batch.size());
        byte[] digests = new byte[batch.size() * BYTES];
        for (int row = 0; row < batch.size(); row++) {
            long[] hash = MurmurHash3.hash128x64(keys.bytes(), keys.start(row), keys.length(row), 0);
            Bytes.setWord(digests, row * BYTES, hash[0]);
            Bytes.setWord(digests, row * BYTES + Long.BYTES, hash[1]);
        }
        return digests;
    }

    static Keys asKeys(byte[] digests) {
        int[] starts = new int[digests.length / BYTES + 1];
        Arrays.setAll(starts, row -> row * BYTES);
        return new Keys(Arrays.copyOf(digests, digests.length + Bytes.SLACK), starts);
    }

    /** One stray value makes SQLite's whole column come as cells, and the other rows must not seem changed by that. */
    private static Column asDeclared(Column column, Type type) {
        if (column.type() == type || type.isText() || type == Type.BINARY) {
            return column;
        }
        TextBuilder values = new TextBuilder(Type.CELL, column.size());
        for (int row = 0; row < column.size(); row++) {
            String text = column.text(row);
            try {
                values.add(text == null ? null : Values.convert(text, type, Notation.UNPROVEN, ZoneOffset.UTC));
            } catch (BadValue stray) {
                values.add(text);
            }
        }
        return values.build();
    }
}
