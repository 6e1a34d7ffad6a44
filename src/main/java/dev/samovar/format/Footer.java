package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Leaves out the last rows of a stream, by holding batches back until enough rows have come after them. */
final class Footer implements Rows.Producer {
    private final Iterator<Batch> batches;
    private final int footerRows;
    private final Stage stage;
    private final Queue<Batch> held = new ArrayDeque<>();
    private long heldRows;

    private Footer(Iterator<Batch> batches, int footerRows, Stage stage) {
        this.batches = batches;
        this.footerRows = footerRows;
        this.stage = stage;
    }

    static Rows cut(Rows rows, int footerRows, Stage stage) {
        return new Rows(rows.schema(), new Footer(rows.iterator(), footerRows, stage));
    }

    @Override
    public Rows.@Nullable Task next() {
        while ((held.isEmpty() || heldRows - held.element().size() < footerRows) && batches.hasNext()) {
            Batch batch = batches.next();
            held.add(batch);
            heldRows += batch.size();
        }
        Batch oldest = held.poll();
        if (oldest == null) {
            return null;
        }
        heldRows -= oldest.size();
        int cut = (int) Math.min(oldest.size(), Math.max(0, footerRows - heldRows));
        stage.dropped(cut);
        return Rows.ready(cut == 0 ? oldest : oldest.select(Selection.range(0, oldest.size() - cut)));
    }
}
