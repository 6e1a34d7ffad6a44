package dev.samovar.format.inline;

import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

@Kind(
        summary = "Makes rows that have no columns, for `sequence`, `set` and `constant` to fill.",
        example = "{generate: 1000}")
public record GenerateSource(
        @Doc("How many rows.") @AtLeast(0) long generate) implements Source {
    @Override
    public Rows open(Stage stage) {
        AtomicLong made = new AtomicLong();
        return new Rows(new Schema(List.of()), () -> {
            int size = (int) Math.min(Run.BATCH_ROWS, generate - made.get());
            made.addAndGet(size);
            return size == 0 ? null : ledger -> Batch.of(size, List.of(), Origins.at(new long[size]));
        });
    }
}
