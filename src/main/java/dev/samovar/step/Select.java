package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.List;

@Kind(summary = "Keeps only these columns, in this order.", example = "select: [id, name, city]")
public record Select(
        @Doc("The columns to keep.") @Whole @NotEmpty List<ColumnName> columns) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        return input.project(input.schema().positionsOf(columns));
    }
}
