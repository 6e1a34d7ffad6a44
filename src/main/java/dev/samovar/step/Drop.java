package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.List;

@Kind(summary = "Removes columns.", example = "drop: [password, notes]")
public record Drop(
        @Doc("The columns to remove. At least one must be left.") @Whole @NotEmpty
        List<ColumnName> columns) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        int[] kept = input.schema().positionsExcept(input.schema().positionsOf(columns));
        if (kept.length == 0) {
            throw new Mistake(stage.place(), "no column would be left.", "Keep at least one.");
        }
        return input.project(kept);
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
