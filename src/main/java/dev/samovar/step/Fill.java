package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import dev.samovar.step.aggregate.ValueFill;
import java.util.LinkedHashMap;
import java.util.Map;

@Kind(summary = "Fills in values that are null, empty or blank.", example = "fill: {city: unknown, age: 0}")
public record Fill(
        @Doc("What each column is filled with. `\"*\"` stands for every column that is not named.") @Whole @NotEmpty
        Map<ColumnName, String> columns)
        implements Step {
    private static final String EVERY_COLUMN = "*";

    @Override
    public Rows bind(Rows input, Stage stage) {
        Rows rows = input;
        for (Map.Entry<Integer, String> entry : byPosition(input.schema()).entrySet()) {
            rows = ValueFill.apply(
                    rows, entry.getKey(), entry.getValue(), stage.run().now().getZone());
        }
        return rows;
    }

    private Map<Integer, String> byPosition(Schema schema) {
        Map<Integer, String> fillings = new LinkedHashMap<>();
        for (Map.Entry<ColumnName, String> entry : columns.entrySet()) {
            if (entry.getKey().name().equals(EVERY_COLUMN)) {
                for (int position = 0; position < schema.size(); position++) {
                    fillings.putIfAbsent(position, entry.getValue());
                }
            } else {
                fillings.put(schema.positionOf(entry.getKey()), entry.getValue());
            }
        }
        return fillings;
    }
}
