package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Computes columns.",
        details =
                "A column that is there is replaced in place, and any other is added at the end. They are computed in the"
                        + " order written, and each expression sees the results before it.",
        example = "set: {total: price * qty, name: upper(trim(name))}")
public record SetStep(
        @Doc("Each column, with its expression.") @Whole @NotEmpty
        Map<ColumnName, @Nullable Formula> columns) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Computation computation = new Computation(input, stage);
        for (Map.Entry<ColumnName, @Nullable Formula> entry : columns.entrySet()) {
            Formula formula =
                    entry.getValue() == null ? Formula.of("null", entry.getKey().place()) : entry.getValue();
            computation.set(entry.getKey(), computation.scope().bind(formula));
        }
        return computation.rows();
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
