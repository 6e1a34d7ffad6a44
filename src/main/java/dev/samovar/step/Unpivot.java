package dev.samovar.step;

import dev.samovar.data.Blend;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Shorthand;
import java.util.List;

@Kind(
        summary = "Makes a row of each of several columns, with its name and its value.",
        details = "The other columns come first, then `key` and `value`. Nulls are kept.",
        example = "unpivot: {columns: [mon, tue, wed], key: day, value: hours}")
public record Unpivot(
        @Doc("The columns that become rows, in this order.") @Shorthand @NotEmpty
        List<ColumnName> columns,

        @Doc("The new column for their names.") @Default("key")
        ColumnName key,

        @Doc("The new column for their values.") @Default("value")
        ColumnName value)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema schema = input.schema();
        int[] turned = schema.positionsOf(columns);
        int[] others = schema.positionsExcept(turned);
        Schema ofTurned = schema.project(turned);
        TextColumn names = TextColumn.ofCells(ofTurned.names());
        Field blend = Blend.of(value.name(), ofTurned.fields(), stage.place());
        Schema output = schema.project(others).plus(List.of(new Field(key.name(), Type.CELL), blend));

        return input.sliced(Math.max(1, Run.BATCH_ROWS / turned.length)).map(output, (batch, ledger) -> {
            List<Column> values = batch.project(turned).columns();
            values.replaceAll(column -> Blend.widen(column, blend));
            int[] rows = new int[batch.size() * turned.length];
            int[] keys = new int[rows.length];
            ColumnBuilder stacked = ColumnBuilder.of(blend.type(), rows.length);
            for (int made = 0; made < rows.length; made++) {
                rows[made] = made / turned.length;
                keys[made] = made % turned.length;
                stacked.add(values.get(keys[made]), rows[made]);
            }
            ledger.later(() -> stage.added(rows.length - batch.size()));
            return batch.project(others).select(rows).plus(List.of(names.take(keys), stacked.build()));
        });
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
