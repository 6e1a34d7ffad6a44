package dev.samovar.step.aggregate;

import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import java.util.List;
import java.util.stream.IntStream;

/** Works out aggregates for the groups of a stream. A row whose argument cannot be read is bad, and counts in none. */
public record Aggregates(List<Aggregate> aggregates, int[] by, Stage stage) {
    /** A row for each group, in order of first appearance: its key and then its aggregates. */
    public Rows collapse(Rows input) {
        return Rows.later(input.schema().project(by).plus(results(input.schema())), () -> {
            // The rows may have to be spooled, so the columns that play no part are left behind at once.
            List<Integer> used = IntStream.concat(
                            IntStream.of(by),
                            aggregates.stream().filter(Aggregate::hasArgument).mapToInt(Aggregate::position))
                    .distinct()
                    .boxed()
                    .toList();
            Rows narrow =
                    input.project(used.stream().mapToInt(Integer::intValue).toArray());
            List<Aggregate> moved = aggregates.stream()
                    .map(aggregate -> aggregate.at(used.indexOf(aggregate.position())))
                    .toList();
            int[] key = Selection.range(0, by.length);
            Operands operands = new Operands(narrow, key, moved, stage);
            return operands.grouping(key).collapse(operands.rows());
        });
    }

    /** Every row, in its place, followed by the aggregates of its whole group. */
    public Rows beside(Rows input) {
        int width = input.schema().size();
        return Rows.later(input.schema().plus(results(input.schema())), () -> {
            Operands operands = new Operands(input, Selection.range(0, width), aggregates, stage);
            Rows all = operands.grouping(by).beside(operands.rows());
            return all.project(all.schema()
                    .positionsExcept(
                            Selection.range(width, operands.rows().schema().size())));
        });
    }

    private List<Field> results(Schema input) {
        return aggregates.stream().map(aggregate -> aggregate.result(input)).toList();
    }
}
