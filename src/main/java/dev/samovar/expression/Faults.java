package dev.samovar.expression;

import dev.samovar.data.RowErrors;
import java.util.BitSet;

/** Notes which rows fail, for work that is only tried. */
final class Faults implements RowErrors {
    private final BitSet failed = new BitSet();

    @Override
    public void fail(int row, String column, String reason) {
        failed.set(row);
    }

    @Override
    public void abort(int row, String column, String reason) {
        failed.set(row);
    }

    boolean any(int row) {
        return failed.get(row);
    }
}
