package dev.samovar.step;

import dev.samovar.data.Column;
import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import dev.samovar.spec.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Drops the rows that lack a value in any of these columns.",
        details = "Null, empty and blank text are all missing.",
        example = "drop-missing: [name, phone]")
public record DropMissing(
        @Doc("The columns that must have a value.") @Shorthand @Default("all")
        Columns columns,

        @Doc("The stream that takes the dropped rows.") @Named("else") @Nullable
        StreamName otherwise)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        int[] positions = columns.positionsIn(input.schema());
        return stage.each(input, input.schema(), otherwise, (batch, verdicts) -> {
            int[] kept = Selection.range(0, batch.size());
            for (int position : positions) {
                kept = havingValue(batch.column(position), kept);
            }
            verdicts.keepOnly(kept);
            return batch;
        });
    }

    private static int[] havingValue(Column column, int[] rows) {
        Selection kept = new Selection(rows.length);
        for (int row : rows) {
            kept.addIf(row, !column.isMissing(row));
        }
        return kept.toArray();
    }

    @Override
    public List<StreamName> outlets() {
        return otherwise == null ? List.of() : List.of(otherwise);
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
