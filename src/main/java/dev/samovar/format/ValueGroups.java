package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Spill;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stream, apart by the written text of one column, for {@code split-by}. They wait in memory and then in
 * the spill, so that a target writes one group at a time, however many there are.
 */
public final class ValueGroups {
    /** Each becomes a file or a sheet. */
    public static final int MOST = 100_000;

    private static final int MOST_IN_MEMORY = 32 << 20;
    private static final int PIECE_BYTES = 128 << 10;

    private final Schema schema;
    private final int position;
    private final Stage stage;
    private final PackedRows packing;
    private final Spill spill;
    private final KeyTable numbers = new KeyTable();
    private final List<Group> groups = new ArrayList<>();
    private long inMemory;

    private record Prepared(Batch batch, Keys keys, PackedRows.Block packed) {}

    private record Piece(int rows, Supplier<byte[]> bytes) {}

    /** The rows of one value, in their order. */
    public final class Group {
        private final @Nullable String value;
        private final List<Piece> pieces = new ArrayList<>();
        private ByteBuilder waiting = new ByteBuilder(0);
        private int waitingRows;

        private Group(@Nullable String value) {
            this.value = value;
        }

        public @Nullable String value() {
            return value;
        }

        public Rows rows() {
            List<Piece> all = new ArrayList<>(pieces);
            if (waitingRows > 0) {
                all.add(new Piece(waitingRows, waiting::array));
            }
            Iterator<Piece> remaining = all.iterator();
            return new Rows(schema, () -> remaining.hasNext() ? unpacking(remaining.next()) : null);
        }

        private Rows.Task unpacking(Piece piece) {
            return ledger -> packing.unpack(piece.bytes().get(), 0, piece.rows());
        }

        private void add(PackedRows.Block packed, int row) {
            int start = packed.starts()[row];
            int length = packed.starts()[row + 1] - start;
            waiting.add(packed.bytes(), start, length);
            waitingRows++;
            inMemory += length;
            if (waiting.size() >= PIECE_BYTES) {
                spill();
            }
        }

        private void spill() {
            if (waitingRows > 0) {
                Spill.Extent extent = spill.write(waiting.array(), 0, waiting.size());
                pieces.add(new Piece(waitingRows, () -> spill.read(extent)));
                inMemory -= waiting.size();
                waiting = new ByteBuilder(0);
                waitingRows = 0;
            }
        }
    }

    private ValueGroups(Schema schema, ColumnName column, Stage stage) {
        this.schema = schema;
        this.position = schema.positionOf(column);
        this.stage = stage;
        this.packing = stage.run().packing(schema);
        this.spill = stage.run().spill();
    }

    /** Drains the rows. The groups come in the order of their first rows, and keep the column. */
    public static List<Group> of(Rows rows, ColumnName column, Stage stage) {
        ValueGroups split = new ValueGroups(rows.schema(), column, stage);
        rows.drain((batch, ledger) -> split.prepare(batch), split::add);
        return split.groups;
    }

    private Prepared prepare(Batch batch) {
        TextColumn values = batch.column(position).asText().as(Type.TEXT);
        return new Prepared(batch, Keys.of(List.of(values), batch.size()), packing.pack(batch));
    }

    private void add(Prepared prepared) {
        int[] groupOf = numbers.add(prepared.keys());
        if (numbers.size() > MOST) {
            throw new Failure(
                    stage.place(),
                    "split-by: column " + Words.quote(schema.field(position).name())
                            + " has more values than the limit of " + Words.number(MOST) + ".",
                    "Split by a column with fewer values.");
        }
        for (int row = 0; row < groupOf.length; row++) {
            if (groupOf[row] < 0) {
                groups.add(new Group(prepared.batch().column(position).text(row)));
            }
            groups.get(groupOf[row] < 0 ? ~groupOf[row] : groupOf[row]).add(prepared.packed(), row);
        }
        if (inMemory > Math.min(MOST_IN_MEMORY, spill.budget() / 4)) {
            groups.forEach(Group::spill);
        }
    }
}
