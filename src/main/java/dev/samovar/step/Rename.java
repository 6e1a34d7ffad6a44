package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

@Kind(
        summary = "Gives columns other names.",
        details = "All are renamed at once, so two columns can swap their names.",
        example = "rename: {姓名: name, tel: phone}")
public record Rename(
        @Doc("Each column, with its new name.") @Whole @NotEmpty
        Map<ColumnName, ColumnName> columns) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        List<Field> fields = new ArrayList<>(input.schema().fields());
        Set<Integer> renamed = new HashSet<>();
        for (Map.Entry<ColumnName, ColumnName> entry : columns.entrySet()) {
            ColumnName old = entry.getKey();
            int position = input.schema().positionOf(old);
            if (!renamed.add(position)) {
                throw new Mistake(old.place(), "the column " + Words.quote(old.name()) + " is renamed twice.", "");
            }
            fields.set(position, fields.get(position).renamed(entry.getValue().name()));
        }
        return input.as(new Schema(fields));
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
