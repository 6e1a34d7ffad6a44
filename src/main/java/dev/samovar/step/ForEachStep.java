package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.expression.Declaration;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Errands;
import dev.samovar.flow.Handover;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.flow.Verdicts;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Node;
import dev.samovar.spec.NotEmpty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Does the tasks of a job once for each row, in order: runs a route, moves a file, sends a mail.",
        details = """
                The tasks have the route's parameters and those of `params`, and a route that they run can read the row \
                with the source `job`. A task that fails is a row error, unless `error` takes its message.

                What the tasks do is done at once, and stays done if this run fails. So a preview does not go past \
                this step, and they should not write a table that this route writes.""",
        example = "for-each: {params: {region: region}, tasks: [{log: \"Now ${region}\"}]}")
public record ForEachStep(
        @Doc("Parameters for the tasks, each with an expression.") @Default("{}")
        Map<String, Formula> params,

        @Doc("The tasks of one row.") @NotEmpty List<Node> tasks,

        @Doc("Columns to set, each to a parameter as the tasks leave it.") @Default("{}")
        Map<ColumnName, String> take,

        @Doc("A column for the message of a task that fails; it is null for a row whose tasks succeed.") @Nullable
        ColumnName error,

        @Doc("A stream for the rows that the tasks leave with the target `job`.") @Nullable
        StreamName results,

        @Doc("The columns of that stream, with their types.") @Default("{}")
        Map<ColumnName, Declaration> columns)
        implements Step {
    @Override
    public List<StreamName> outlets() {
        return Stream.ofNullable(results).toList();
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Map<String, Expression> values = new LinkedHashMap<>();
        params.forEach(
                (name, formula) -> values.put(name, stage.scope(input.schema()).bind(formula)));
        Schema output = input.schema();
        // No parameter has an empty name, so that stands for the error.
        Map<Integer, String> taken = new LinkedHashMap<>();
        for (ColumnName column :
                Stream.concat(take.keySet().stream(), Stream.ofNullable(error)).toList()) {
            taken.put(output.positionFor(column), take.getOrDefault(column, ""));
            output = output.with(column, Type.TEXT);
        }
        Schema left = new Schema(columns.entrySet().stream()
                .map(column ->
                        new Field(column.getKey().name(), column.getValue().type()))
                .toList());
        Outlet outlet = results == null ? null : stage.outlet(results, left);
        Errands.Errand errand = stage.run().isForReal()
                ? stage.run().service(Errands.class).prepare(tasks, stage)
                : (parameters, handover) -> {
                    throw new Mistake(stage.place(), "a preview does no tasks.", "Preview the step before this one.");
                };
        // Rows come one at a time, so that a failure or a limit ends the work within a few.
        return input.sliced(1).inOrder(output, (row, ledger) -> row, (row, same, ledger) -> {
            Verdicts verdicts = stage.judge(row, ledger);
            Map<String, String> after = new HashMap<>();
            if (row.size() > 0) {
                Handover.Table given = new Handover.Table(input.schema(), List.of(row));
                Handover handover = new Handover(given);
                after.putAll(perform(errand, values, row, handover, verdicts, stage));
                if (outlet != null && !handover.rows().equals(given)) {
                    handover.rows()
                            .batches()
                            .forEach(batch -> outlet.send(
                                    declared(batch, handover.rows().schema(), row, verdicts, stage), ledger));
                }
            }
            Batch result = row;
            for (Map.Entry<Integer, String> column : taken.entrySet()) {
                result = result.with(
                        column.getKey(), Column.repeat(Type.TEXT, after.get(column.getValue()), row.size()));
            }
            return verdicts.apply(result);
        });
    }

    private Map<String, String> perform(
            Errands.Errand errand,
            Map<String, Expression> values,
            Batch row,
            Handover handover,
            Verdicts verdicts,
            Stage stage) {
        Map<String, String> parameters = new HashMap<>(stage.run().parameters());
        values.forEach((name, value) -> parameters.put(
                name, Objects.requireNonNullElse(value.evaluate(row, verdicts).text(0), "")));
        try {
            return verdicts.hasFailed(0) ? Map.of() : errand.perform(parameters, handover);
        } catch (Failure failure) {
            stage.run().stopIfCancelled();
            if (error == null) {
                verdicts.fail(0, "", failure.getMessage().replaceFirst("\\.$", ""));
            } else {
                stage.run().say(failure.getMessage());
            }
            return Map.of("", failure.getMessage());
        }
    }

    /** Rows that the tasks have left, with the declared columns. They count as coming from the row that they were for. */
    private Batch declared(Batch batch, Schema schema, Batch row, Verdicts verdicts, Stage stage) {
        int[] first = new int[batch.size()];
        List<Column> found = new ArrayList<>();
        columns.forEach((name, declaration) -> {
            int position = schema.positionOf(name);
            found.add(declaration.apply(
                    batch.column(position),
                    schema.field(position),
                    stage.run().now().getZone(),
                    verdicts.among(first)));
        });
        return row.select(first).withColumns(found);
    }
}
