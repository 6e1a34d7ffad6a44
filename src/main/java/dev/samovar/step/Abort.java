package dev.samovar.step;

import dev.samovar.data.Schema;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Fails the run at the first row for which a condition is true.",
        details = "Nothing is published, whatever `on-error` says.",
        example = "abort: {where: pay < 0, message: negative pay}")
public record Abort(
        @Doc("The condition. Without one, any row that gets here fails the run.") @Shorthand @Nullable
        Formula where,

        @Doc("What the failure says.") @Nullable String message)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema schema = input.schema();
        Expression condition =
                stage.scope(schema).bindCondition(where == null ? Formula.of("true", stage.place()) : where);
        String reason = message != null
                ? message
                : where == null ? "a row reached this step" : Words.quote(where.toString()) + " is true";
        return stage.each(input, schema, (batch, verdicts) -> {
            for (int row : condition.select(batch, verdicts)) {
                if (!verdicts.hasFailed(row)) {
                    verdicts.abort(row, "", reason + Validate.values(condition.columns(), schema, batch, row));
                    break;
                }
            }
            return batch;
        });
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
