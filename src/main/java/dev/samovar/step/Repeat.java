package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(summary = "Makes several rows of each row.", example = "repeat: {times: nights, index: night}")
public record Repeat(
        @Doc("How many; with 0 the row is dropped, and null is a row error.") @Shorthand
        Formula times,

        @Doc("A column for the number of the copy, from 1.") @Nullable
        ColumnName index)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema schema = input.schema();
        Expression count = stage.scope(schema).bind(times);
        Conversion toInteger =
                new Conversion(count.field(), Type.INTEGER, stage.run().now().getZone());
        if (!Conversion.exists(count.type(), Type.INTEGER)) {
            throw new Mistake(times.place(), "\"times\" is " + count.type().noun() + ", and must be an integer.", "");
        }
        Rows counted =
                stage.each(input, schema.plus(List.of(new Field("\0times", Type.INTEGER))), (batch, verdicts) -> {
                    LongColumn counts = (LongColumn) toInteger.apply(count.evaluate(batch, verdicts), verdicts);
                    Selection kept = new Selection(batch.size());
                    for (int row = 0; row < batch.size(); row++) {
                        if (counts.isNull(row) || counts.value(row) < 0) {
                            verdicts.fail(
                                    row,
                                    count.field().name(),
                                    "a row cannot be repeated " + counts.text(row) + " times");
                        }
                        kept.addIf(row, counts.value(row) > 0);
                    }
                    verdicts.keepOnly(kept.toArray());
                    return batch.plus(List.of(counts));
                });
        int position = index == null ? -1 : schema.positionFor(index);
        return counted.expand(
                index == null ? schema : schema.with(index, Type.INTEGER), batch -> new Copies(batch, position, stage));
    }

    /** The copies of a batch's rows, a batch at a time. The last column has their counts. */
    private static final class Copies implements Iterator<Rows.Task> {
        private final Batch rows;
        private final LongColumn counts;
        private final int position;
        private final Stage stage;
        private int row;
        private long made;

        Copies(Batch batch, int position, Stage stage) {
            this.rows = batch.project(Selection.range(0, batch.width() - 1));
            this.counts = (LongColumn) batch.column(batch.width() - 1);
            this.position = position;
            this.stage = stage;
        }

        @Override
        public boolean hasNext() {
            return row < rows.size();
        }

        @Override
        public Rows.Task next() {
            Selection taken = new Selection(Run.BATCH_ROWS);
            PrimitiveBuilder numbers = new PrimitiveBuilder(Type.INTEGER, rows.size());
            int copies = 0;
            while (hasNext() && numbers.size() < Run.BATCH_ROWS) {
                taken.add(row);
                numbers.addLong(++made);
                copies += made > 1 ? 1 : 0;
                if (made == counts.value(row)) {
                    row++;
                    made = 0;
                }
            }
            int added = copies;
            return ledger -> {
                ledger.later(() -> stage.added(added));
                Batch batch = rows.select(taken.toArray());
                return position < 0 ? batch : batch.with(position, numbers.build());
            };
        }
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
