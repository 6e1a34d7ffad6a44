package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.LongColumn;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.step.keyed.Numbered;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts a statistic of their group in the place of some values. Each column comes with a sample: a further column that
 * has the values which count, and null for the others.
 */
public final class Imputation {
    public enum Statistic {
        MEAN,
        MEDIAN,
        MODE
    }

    /**
     * @param measure null for the mode, which takes values as they are
     * @param wanted the rows of a batch that get the statistic, in ascending order
     */
    public record Task(
            Statistic statistic,
            int position,
            int sample,
            @Nullable Measure measure,
            Function<Batch, int[]> wanted) {}

    private Imputation() {}

    /** The result has the columns of the input. */
    public static Rows apply(Rows input, List<Task> tasks, int[] by, Stage stage) {
        Schema schema = input.schema();
        List<Aggregate> aggregates = new ArrayList<>();
        int[] results = new int[tasks.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = schema.size();
            for (AggregateFunction function : functionsOf(tasks.get(i).statistic())) {
                schema = Numbered.withHidden(schema, Type.DECIMAL);
                String name = schema.field(schema.size() - 1).name();
                aggregates.add(new Aggregate(function, name, tasks.get(i).sample()));
            }
        }
        int[] own = Selection.range(0, input.schema().size());
        return new Aggregates(aggregates, by, stage).beside(input).map(input.schema(), (batch, ledger) -> {
            Batch patched = batch;
            for (int i = 0; i < results.length; i++) {
                patched = put(tasks.get(i), patched, results[i]);
            }
            return patched.project(own);
        });
    }

    /** A mean is rounded once, from its sum and its count. */
    private static List<AggregateFunction> functionsOf(Statistic statistic) {
        return switch (statistic) {
            case MEAN -> List.of(AggregateFunction.SUM, AggregateFunction.COUNT);
            case MEDIAN -> List.of(AggregateFunction.MEDIAN);
            case MODE -> List.of(AggregateFunction.MODE);
        };
    }

    private static Batch put(Task task, Batch batch, int result) {
        int[] rows = task.wanted().apply(batch);
        Column statistics = batch.column(result).take(rows);
        Measure measure = task.measure();
        if (measure == null) {
            return batch.with(task.position(), Patch.put(batch.column(task.position()), rows, statistics));
        }
        int scale = measure.scale();
        PrimitiveBuilder rounded = new PrimitiveBuilder(Type.DECIMAL, rows.length);
        for (int i = 0; i < rows.length; i++) {
            long divisor =
                    task.statistic() == Statistic.MEAN ? ((LongColumn) batch.column(result + 1)).value(rows[i]) : 1;
            rounded.add(statistics.get(i) instanceof BigDecimal number ? measure.round(number, divisor, scale) : null);
        }
        return measure.put(batch, rows, rounded.build());
    }
}
