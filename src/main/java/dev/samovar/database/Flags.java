package dev.samovar.database;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Words;
import java.util.List;

/** The flags of a {@code diff}, as mode {@code sync} reads them. */
final class Flags {
    private Flags() {}

    /** Drops the identical rows, and turns the flag into a last column that says whether the row is deleted. */
    static Rows apply(Rows rows, ColumnName flag, Stage stage) {
        int position = rows.schema().positionOf(flag);
        int[] others = rows.schema().positionsExcept(position);
        String name = rows.schema().field(position).name();
        Schema output = rows.schema().project(others).plus(List.of(new Field(name, Type.BOOLEAN)));
        return stage.each(rows, output, (batch, verdicts) -> {
            long[] deleted = new long[batch.size()];
            Selection kept = new Selection(batch.size());
            TextColumn flags = batch.column(position).asText();
            for (int row = 0; row < batch.size(); row++) {
                String value = flags.string(row);
                switch (value) {
                    case "identical", "new", "changed" -> {}
                    case "deleted" -> deleted[row] = 1;
                    default ->
                        verdicts.fail(row, name, Words.quote(value) + " is not identical, changed, new or deleted");
                }
                kept.addIf(row, !value.equals("identical"));
            }
            verdicts.keepOnly(kept.toArray());
            return batch.project(others).plus(List.of(new LongColumn(Type.BOOLEAN, deleted, null)));
        });
    }

    static boolean isDeleted(Batch batch, int row) {
        return ((LongColumn) batch.column(batch.width() - 1)).value(row) != 0;
    }
}
