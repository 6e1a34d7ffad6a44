package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

@Kind(summary = "Keeps only these columns, in this order.", example = "select: [id, name, city]")
public record Select(
        @Doc(
                "The columns to keep. `\"*\"` stands for all others, and `\"* sorted\"` for them in the order of their names.")
        @Whole
        @NotEmpty
        List<ColumnName> columns)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema schema = input.schema();
        Predicate<ColumnName> isRest =
                column -> column.name().matches("\\*( sorted)?") && schema.find(column.name()) < 0;
        int[] others = schema.positionsExcept(
                schema.positionsOf(columns.stream().filter(isRest.negate()).toList()));
        Selection kept = new Selection(schema.size());
        for (ColumnName column : columns) {
            if (isRest.test(column)) {
                Comparator<Integer> byName =
                        Comparator.comparing(position -> schema.field(position).name());
                Arrays.stream(others)
                        .boxed()
                        .sorted(column.name().equals("*") ? Comparator.naturalOrder() : byName)
                        .forEach(kept::add);
            } else {
                kept.add(schema.positionOf(column));
            }
        }
        return input.project(kept.toArray());
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
