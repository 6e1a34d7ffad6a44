package dev.samovar.engine;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.flow.BadRow;
import java.util.List;

/** Sends a step's bad rows down the branch of its {@code on-error}. */
final class Diverter {
    private final Diversion diversion;
    private final Schema input;
    private final Branch branch;

    Diverter(Diversion diversion, Schema input, RunStage stage) {
        this.diversion = diversion;
        this.input = input;
        this.branch = stage.branch(diversion.stream(), diversion.columnsAfter(input));
    }

    /** False for rows that the branch cannot take. */
    boolean take(List<BadRow> bad) {
        Batch rows = diversion.rowsOf(bad, input);
        if (rows != null) {
            branch.sendNow(rows);
        }
        return rows != null;
    }
}
