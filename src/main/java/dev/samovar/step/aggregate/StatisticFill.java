package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.step.keyed.Numbered;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills missing values with a statistic of the others in their group, for several columns in the same two passes. */
public final class StatisticFill {
    private StatisticFill() {}

    /** The map has the statistic for each column's position. */
    public static Rows apply(Rows input, Map<Integer, Imputation.Statistic> statistics, int[] by, Stage stage) {
        Schema sampled = input.schema();
        List<Imputation.Task> tasks = new ArrayList<>();
        for (Map.Entry<Integer, Imputation.Statistic> entry : statistics.entrySet()) {
            int position = entry.getKey();
            String purpose = "the " + entry.getValue().name().toLowerCase(Locale.ROOT);
            Measure measure = entry.getValue() == Imputation.Statistic.MODE
                    ? null
                    : new Measure(input.schema(), position, purpose, stage);
            tasks.add(new Imputation.Task(
                    entry.getValue(),
                    position,
                    sampled.size(),
                    measure,
                    batch -> Patch.missingRows(batch.column(position))));
            sampled = Numbered.withHidden(
                    sampled, measure == null ? sampled.field(position).type() : Type.DECIMAL);
        }
        Rows rows = stage.each(
                input,
                sampled,
                (batch, verdicts) -> batch.plus(tasks.stream()
                        .map(task -> sample(task, batch, verdicts))
                        .toList()));
        return Imputation.apply(rows, tasks, by, stage)
                .project(Selection.range(0, input.schema().size()));
    }

    private static Column sample(Imputation.Task task, Batch batch, RowErrors errors) {
        Measure measure = task.measure();
        return measure != null
                ? measure.read(batch, errors)
                : Patch.clear(batch.column(task.position()), task.wanted().apply(batch));
    }
}
