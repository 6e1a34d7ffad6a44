package dev.samovar.flow;

import dev.samovar.data.Batch;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Selection;
import org.jspecify.annotations.Nullable;

/** Which rows of one batch a stage keeps, drops or finds bad. A bad row is neither kept nor dropped. */
public final class Verdicts implements RowErrors {
    private final Stage stage;
    private final Batch input;
    private final Ledger ledger;
    private boolean @Nullable [] failed;
    private int failures;
    private int @Nullable [] kept;

    Verdicts(Stage stage, Batch input, Ledger ledger) {
        this.stage = stage;
        this.input = input;
        this.ledger = ledger;
    }

    @Override
    public void fail(int row, String column, String reason) {
        enter(new BadRow(input, row, column, reason, false));
    }

    @Override
    public void abort(int row, String column, String reason) {
        enter(new BadRow(input, row, column, reason, true));
    }

    /** Fails a row that stands in the batch only as a placeholder, and is shown as {@code bad} has it. */
    public void fail(int row, BadRow bad) {
        if (failed == null) {
            failed = new boolean[input.size()];
        }
        if (!failed[row]) {
            failed[row] = true;
            failures++;
            ledger.add(stage, bad, input.origins().position(row));
        }
    }

    private void enter(BadRow bad) {
        fail(bad.row(), bad);
    }

    public boolean hasFailed(int row) {
        return failed != null && failed[row];
    }

    /** Drops every row but these, which are in ascending order. */
    public void keepOnly(int[] rows) {
        kept = rows;
    }

    /** Removes the bad and the dropped rows from a batch that has the input's rows, and counts them. */
    public Batch apply(Batch result) {
        int[] rows = failures == 0 ? kept : sound(kept == null ? Selection.range(0, input.size()) : kept);
        if (rows == null || rows.length == input.size()) {
            return result;
        }
        int dropped = input.size() - failures - rows.length;
        ledger.later(() -> stage.dropped(dropped));
        return result.select(rows);
    }

    /** The rows that are dropped, in ascending order. */
    public int[] dropped() {
        int[] rows = kept;
        if (rows == null) {
            return new int[0];
        }
        Selection others = new Selection(input.size());
        int next = 0;
        for (int row = 0; row < input.size(); row++) {
            boolean isKept = next < rows.length && rows[next] == row;
            next += isKept ? 1 : 0;
            others.addIf(row, !isKept);
        }
        return sound(others.toArray());
    }

    private int[] sound(int[] rows) {
        Selection sound = new Selection(rows.length);
        for (int row : rows) {
            sound.addIf(row, !hasFailed(row));
        }
        return sound.toArray();
    }
}
