package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Failure;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.util.concurrent.atomic.AtomicLong;

@Kind(
        summary = "Numbers the rows in their order.",
        details = "Every run begins at `start`. To number the rows of each group, use `window`.",
        example = "sequence: {into: id, start: 1000}")
public record Sequence(
        @Doc("The column for the numbers. It is added at the end, unless it is there.") @Shorthand
        ColumnName into,

        @Doc("The number of the first row.") @Default("1") long start,

        @Doc("What is added from one row to the next; it may be negative.") @Default("1")
        long step)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        int position = input.schema().positionFor(into);
        AtomicLong numbered = new AtomicLong(stage.share().rowsBefore());
        return input.inOrder(
                input.schema().with(into, Type.INTEGER),
                (batch, ledger) -> new long[batch.size()],
                (batch, numbers, ledger) -> {
                    fill(numbers, numbered.getAndAdd(numbers.length), stage);
                    return batch.with(position, new LongColumn(Type.INTEGER, numbers, null));
                });
    }

    private void fill(long[] numbers, long rowsBefore, Stage stage) {
        try {
            for (int row = 0; row < numbers.length; row++) {
                numbers[row] = Math.addExact(start, Math.multiplyExact(step, rowsBefore + row));
            }
        } catch (ArithmeticException overflow) {
            throw new Failure(
                    stage.place(),
                    stage.name() + ": the numbers pass the limit of an integer, " + Long.MAX_VALUE + ".",
                    "Use a smaller start or step.");
        }
    }

    @Override
    public Need need() {
        return Need.Plain.ROWS_BEFORE;
    }
}
