package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Gives columns the same value in every row.",
        details = "A column that is there is replaced, and any other is added at the end. The value is inferred like a"
                + " cell of a text file: `7` is a number, and `007` is text.",
        example = "constant: {country: CN, file: \"${file.name}\"}")
public record Constant(
        @Doc("Each column, with its value or `null`.") @Whole @NotEmpty
        Map<ColumnName, @Nullable String> columns) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Rows rows = input;
        for (Map.Entry<ColumnName, @Nullable String> entry : columns.entrySet()) {
            TextColumn value = TextColumn.ofCells(Collections.singletonList(entry.getValue()));
            int position = rows.schema().positionFor(entry.getKey());
            rows = rows.map(
                    rows.schema().with(entry.getKey(), Type.CELL),
                    (batch, ledger) -> batch.with(position, value.repeated(0, batch.size())));
        }
        return rows;
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
