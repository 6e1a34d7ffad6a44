package dev.samovar.data;

/**
 * Takes the bad rows of one batch. The work goes on with null in place of the bad value, and the row is removed
 * afterwards. Only a row's first error counts. The column is empty where no single column is at fault.
 */
public interface RowErrors {
    /** The row is bad; {@code on-error} decides what becomes of it. */
    void fail(int row, String column, String reason);

    /** The row ends the run, whatever {@code on-error} says. */
    void abort(int row, String column, String reason);

    /** These errors, for work on a selection: its row {@code i} is {@code rows[i]} here. */
    default RowErrors among(int[] rows) {
        RowErrors whole = this;
        return new RowErrors() {
            @Override
            public void fail(int row, String column, String reason) {
                whole.fail(rows[row], column, reason);
            }

            @Override
            public void abort(int row, String column, String reason) {
                whole.abort(rows[row], column, reason);
            }
        };
    }
}
