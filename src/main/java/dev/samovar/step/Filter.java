package dev.samovar.step;

import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import dev.samovar.spec.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Keeps the rows for which a condition is true.",
        details = "A row for which it is false or null is dropped, or goes to the `else` stream.",
        example = "filter: height between 114 and 226 and city <> 'unknown'")
public record Filter(
        @Doc("The condition.") @Shorthand Formula where,

        @Doc("The stream that takes the other rows.") @Named("else") @Nullable
        StreamName otherwise)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Expression condition = stage.scope(input.schema()).bindCondition(where);
        return stage.each(input, input.schema(), otherwise, condition.isRandom(), (batch, verdicts) -> {
            verdicts.keepOnly(condition.select(batch, verdicts));
            return batch;
        });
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
