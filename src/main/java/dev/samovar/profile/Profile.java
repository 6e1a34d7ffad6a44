package dev.samovar.profile;

import dev.samovar.data.Keys;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.step.keyed.FirstRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What some rows hold.
 *
 * @param duplicates how many rows repeat an earlier one in every column; this is always exact
 */
public record Profile(long rows, long duplicates, List<ColumnProfile> columns) {
    /** Each lane of columns takes the batches in order, and threads work in different lanes at once. */
    private static final int MOST_LANES = 4;

    /** Reads the rows once, to their end, in bounded memory. */
    public static Profile of(Rows input, Run run) {
        Schema schema = input.schema();
        List<ColumnTally> tallies = schema.fields().stream()
                .map(field -> new ColumnTally(field, schema.size(), run.now().getZone()))
                .toList();
        Rows rows = input;
        int lanes = Math.min(MOST_LANES, schema.size());
        for (int lane = 0; lane < lanes; lane++) {
            rows = tallied(
                    rows, tallies, Selection.range(lane * schema.size() / lanes, (lane + 1) * schema.size() / lanes));
        }
        AtomicLong count = new AtomicLong();
        AtomicLong duplicates = new AtomicLong();
        Rows.Ordered<int[]> counting = (batch, firsts, ledger) -> {
            count.addAndGet(batch.size());
            duplicates.addAndGet(batch.size() - firsts.length);
            return batch;
        };
        FirstRows.judge(rows, batch -> Keys.of(batch.columns(), batch.size()), counting, run)
                .forEach(batch -> {});
        return new Profile(
                count.get(),
                duplicates.get(),
                tallies.stream().map(ColumnTally::result).toList());
    }

    private static Rows tallied(Rows rows, List<ColumnTally> tallies, int[] positions) {
        return rows.inOrder(
                rows.schema(),
                (batch, ledger) -> Arrays.stream(positions)
                        .mapToObj(position -> tallies.get(position).prepare(batch.column(position)))
                        .toList(),
                (batch, additions, ledger) -> {
                    additions.forEach(Runnable::run);
                    return batch;
                });
    }

    /** The steps that would clean these rows, in the order in which they should run. */
    public List<Fix> fixes() {
        List<Fix> fixes = new ArrayList<>(Fixes.forRows(this));
        columns.forEach(column -> fixes.addAll(column.fixes()));
        return fixes;
    }
}
