package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.step.keyed.Numbered;
import dev.samovar.step.keyed.Partitions;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills missing values with the latest one above them in their group. Rows pass at once while their groups fit in
 * memory. All later rows are partitioned, and what they still lack then is filled from what had been seen until then.
 */
public final class Carry implements GroupState {
    private final int[] positions;
    private final int[] by;
    private final Run run;
    private final int depth;
    private final Slots[] latest;
    private final GroupTable table;
    private final Schema schema;
    private @Nullable Partitions later;

    private Carry(Schema numbered, int[] positions, int[] by, Run run, int depth) {
        this.schema = numbered;
        this.positions = positions;
        this.by = by;
        this.run = run;
        this.depth = depth;
        latest = new Slots[positions.length];
        Arrays.setAll(latest, i -> new Slots(numbered.field(positions[i]).type()));
        table = new GroupTable(by, this, run, depth);
    }

    public static Rows apply(Rows input, int[] positions, int[] by, Run run) {
        Rows numbered = Numbered.ascending(input);
        return Numbered.plain(new Carry(numbered.schema(), positions, by, run, 0).fill(numbered));
    }

    private Rows fill(Rows numbered) {
        return numbered.inOrder(schema, (batch, ledger) -> table.search(batch), (batch, search, ledger) -> pass(search))
                .then(this::rest)
                .atEnd(table::close);
    }

    private Batch pass(GroupTable.Search search) {
        Batch batch = search.batch();
        int[] groups = table.number(search);
        if (later == null && !GroupTable.anyAbsent(groups)) {
            return carry(batch, groups, true);
        }
        if (later == null) {
            later = new Partitions(schema, run, depth);
        }
        later.add(later.pack(batch, search.keys(), Selection.range(0, batch.size())));
        return batch.select(new int[0]);
    }

    private Rows rest() {
        if (later == null) {
            return Rows.of(schema, List.of());
        }
        return later.merge(schema, partition -> new Carry(schema, positions, by, run, depth + 1).fill(partition))
                .map(schema, (batch, ledger) -> carry(batch, table.find(batch), false));
    }

    private Batch carry(Batch input, int[] groups, boolean remember) {
        Batch batch = input;
        for (int i = 0; i < positions.length; i++) {
            batch = batch.with(positions[i], carry(batch.column(positions[i]), groups, latest[i], remember));
        }
        return batch;
    }

    private static Column carry(Column column, int[] groups, Slots latest, boolean remember) {
        Selection filled = new Selection(groups.length);
        ColumnBuilder values = ColumnBuilder.of(column.type(), 0);
        for (int row = 0; row < groups.length; row++) {
            if (!column.isMissing(row)) {
                if (remember) {
                    latest.set(groups[row], column, row);
                }
            } else if (groups[row] != KeyTable.ABSENT && !latest.isNull(groups[row])) {
                filled.add(row);
                latest.write(groups[row], values);
            }
        }
        return Patch.put(column, filled.toArray(), values.build());
    }

    @Override
    public void grow(int groups) {
        for (Slots slots : latest) {
            slots.grow(groups);
        }
    }

    @Override
    public long footprint() {
        long bytes = 0;
        for (Slots slots : latest) {
            bytes += slots.footprint();
        }
        return bytes;
    }
}
