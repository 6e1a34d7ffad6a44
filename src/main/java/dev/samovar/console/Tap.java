package dev.samovar.console;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the rows that pass one point of a preview, and keeps the first of them if they are to be shown. */
final class Tap {
    private final Schema schema;
    private final int mostKept;
    private final List<Batch> batches = new ArrayList<>();
    private long seen;

    /** One row that was kept. */
    record Row(Batch batch, int index) {
        long place() {
            return batch.origins().placeAt(index);
        }

        @Nullable
        String cell(int position) {
            return batch.column(position).text(index);
        }
    }

    Tap(Schema schema, int mostKept) {
        this.schema = schema;
        this.mostKept = mostKept;
    }

    Rows on(Rows rows) {
        return rows.map(rows.schema(), (batch, ledger) -> {
            ledger.later(() -> take(batch));
            return batch;
        });
    }

    private synchronized void take(Batch batch) {
        int room = (int) Math.min(batch.size(), Math.max(0, mostKept - seen));
        if (room > 0) {
            batches.add(room == batch.size() ? batch : batch.select(Selection.range(0, room)));
        }
        seen += batch.size();
    }

    Schema schema() {
        return schema;
    }

    synchronized long seen() {
        return seen;
    }

    boolean keptAll() {
        return seen() <= mostKept;
    }

    synchronized Rows kept() {
        return Rows.of(schema, List.copyOf(batches));
    }

    synchronized List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (Batch batch : batches) {
            for (int index = 0; index < batch.size(); index++) {
                rows.add(new Row(batch, index));
            }
        }
        return rows;
    }
}
