package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.util.ArrayList;
import java.util.List;

@Kind(
        summary = "Computes every column, or every column of some types, from its own value.",
        example = "set-all: {types: [text], to: trim(value)}")
public record SetAll(
        @Doc("The expression, in which `value` is the column.") @Shorthand
        Formula to,

        @Doc("The types of the columns to change; undeclared cells count as `text`. By default all.") @Default("[]")
        List<Type> types)
        implements Step {
    private record Change(int position, String name, Expression value) {}

    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema output = input.schema();
        List<Change> changes = new ArrayList<>();
        for (int position = 0; position < output.size(); position++) {
            Field field = output.field(position);
            if (types.isEmpty() || types.contains(field.type().isText() ? Type.TEXT : field.type())) {
                Expression value =
                        stage.scope(new Schema(List.of(field.renamed("value")))).bind(to);
                changes.add(new Change(position, field.name(), value));
                output = output.with(position, value.field().renamed(field.name()));
            }
        }
        return stage.each(input, output, (batch, verdicts) -> {
            Batch result = batch;
            for (Change change : changes) {
                RowErrors errors = RowErrors.of(
                        (row, column, reason) -> verdicts.fail(row, change.name(), reason),
                        (row, column, reason) -> verdicts.abort(row, change.name(), reason));
                result = result.with(
                        change.position(), change.value().evaluate(batch.project(change.position()), errors));
            }
            return result;
        });
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
