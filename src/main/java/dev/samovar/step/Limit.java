package dev.samovar.step;

import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.util.concurrent.atomic.AtomicLong;

@Kind(
        summary = "Keeps only the first rows.",
        details = "The rest of the input is not read, and faults in it do not matter, unless a branch needs it.",
        example = "limit: 100")
public record Limit(
        @Doc("How many rows to keep.") @Shorthand @AtLeast(0)
        long rows) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        boolean stopsEarly = stage.mayStopEarly();
        AtomicLong wanted = new AtomicLong(rows);
        return input.until(() -> stopsEarly && wanted.get() == 0, (batch, ledger) -> {
            int kept = (int) Math.min(wanted.get(), batch.size());
            if (wanted.addAndGet(-kept) > 0) {
                return batch;
            }
            if (stopsEarly) {
                ledger.forgiveAfter(batch.origins().position(kept - 1));
            }
            ledger.later(() -> stage.dropped(batch.size() - kept));
            return batch.select(Selection.range(0, kept));
        });
    }

    @Override
    public boolean cutsOffRows() {
        return true;
    }

    @Override
    public Need need() {
        return new Need.Driver("it stops reading when it has enough rows");
    }
}
