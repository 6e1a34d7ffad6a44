package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Inference;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Spool;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** What most cells of some columns are: numbers, dates or text. It reads all rows, and keeps them to be read again. */
final class Survey {
    private final Map<Integer, Count> counts = new HashMap<>();
    private final Rows rows;

    private static final class Count {
        private final AtomicLong values = new AtomicLong();
        private final AtomicLong numbers = new AtomicLong();
        private final AtomicLong dates = new AtomicLong();
    }

    private Survey(Rows input, int[] positions, Run run) {
        for (int position : positions) {
            counts.put(position, new Count());
        }
        if (positions.length == 0) {
            rows = input;
            return;
        }
        Schema schema = input.schema();
        Spool spool = Spool.of(input.map(schema, (batch, ledger) -> count(batch, schema)), run);
        rows = spool.rows().atEnd(spool::close);
    }

    static Survey of(Rows input, int[] positions, Run run) {
        return new Survey(input, positions, run);
    }

    private Batch count(Batch batch, Schema schema) {
        counts.forEach((position, count) -> {
            TextColumn cells = Inference.settle(
                    batch.column(position), schema.field(position).notation(), true);
            int values = 0;
            int numbers = 0;
            int dates = 0;
            for (int row = 0; row < cells.size(); row++) {
                values += cells.isMissing(row) ? 0 : 1;
                numbers += cells.typeAt(row).isNumber() ? 1 : 0;
                dates += cells.typeAt(row).hasDate() ? 1 : 0;
            }
            count.values.addAndGet(values);
            count.numbers.addAndGet(numbers);
            count.dates.addAndGet(dates);
        });
        return batch;
    }

    Rows rows() {
        return rows;
    }

    /** The type in which a column's cells are compared. */
    Type typeOf(int position) {
        Count count = Objects.requireNonNull(counts.get(position));
        if (2 * count.numbers.get() > count.values.get()) {
            return Type.DECIMAL;
        }
        return 2 * count.dates.get() > count.values.get() ? Type.TIMESTAMP : Type.CELL;
    }
}
