package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Scope;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import java.util.ArrayList;
import java.util.List;

/** Columns that are computed one after another, as one stage's work. */
final class Computation {
    private record Assignment(int position, Expression value) {}

    private final Rows input;
    private final Stage stage;
    private final List<Assignment> assignments = new ArrayList<>();
    private Schema schema;
    private boolean random;

    Computation(Rows input, Stage stage) {
        this.input = input;
        this.stage = stage;
        this.schema = input.schema();
    }

    /** The columns as they are after those set so far. */
    Scope scope() {
        return stage.scope(schema);
    }

    void set(ColumnName column, Expression value) {
        int position = schema.positionFor(column);
        String name = position == schema.size()
                ? column.name()
                : schema.field(position).name();
        schema = schema.with(position, value.field().renamed(name));
        assignments.add(new Assignment(position, value));
        random |= value.isRandom();
    }

    Rows rows() {
        return stage.each(input, schema, null, random, (batch, verdicts) -> {
            Batch result = batch;
            for (Assignment assignment : assignments) {
                result = result.with(assignment.position(), assignment.value().evaluate(result, verdicts));
            }
            return result;
        });
    }
}
