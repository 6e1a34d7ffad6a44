package dev.samovar.flow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What the making of one batch leaves to be done in order: its counts, its bad rows, and the rows that it sends down
 * branches. So the outcome of a run does not depend on which thread was faster.
 */
public final class Ledger {
    private final List<Runnable> effects = new ArrayList<>();
    private final List<Entry> badRows = new ArrayList<>();

    private record Entry(Stage stage, BadRow row, int position) {
        boolean isLike(Entry other) {
            return stage.equals(other.stage)
                    && row.batch().equals(other.row.batch())
                    && row.fatal() == other.row.fatal();
        }
    }

    /** Runs the effect after those of all earlier batches, and never beside another of this stream. */
    public void later(Runnable effect) {
        effects.add(effect);
    }

    void add(Stage stage, BadRow row, int position) {
        badRows.add(new Entry(stage, row, position));
    }

    /**
     * Counts the bad rows after a {@linkplain dev.samovar.data.Origins#position position} as dropped: a limit was
     * reached before them, and they were read only because they shared a batch.
     */
    public void forgiveAfter(int position) {
        for (Entry entry : badRows) {
            if (entry.position() > position) {
                later(() -> entry.stage().dropped(1));
            }
        }
        badRows.removeIf(entry -> entry.position() > position);
    }

    /** Undoes all that was entered, as if the batch had never been read. */
    public void forget() {
        effects.clear();
        badRows.clear();
    }

    void takeOver(Ledger other) {
        effects.addAll(other.effects);
        badRows.addAll(other.badRows);
    }

    void settle() {
        if (badRows.size() > 1) {
            badRows.sort(Comparator.comparingLong(entry -> entry.row().place()));
        }
        List<BadRow> alike = new ArrayList<>();
        for (int i = 0; i < badRows.size(); i++) {
            Entry entry = badRows.get(i);
            alike.add(entry.row());
            if (i + 1 == badRows.size() || !entry.isLike(badRows.get(i + 1))) {
                entry.stage().reject(alike);
                alike.clear();
            }
        }
        for (Runnable effect : effects) {
            effect.run();
        }
    }
}
