package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;

/** Pairs each of our rows with every match, as a join does, and counts the rows that this adds and drops. */
public final class AllMatches extends Pairing {
    private final boolean keepOurs;
    private final boolean keepTheirs;
    private final Stage stage;

    /** The flags say whose rows are kept when they have no match. */
    public AllMatches(boolean keepOurs, boolean keepTheirs, Stage stage) {
        this.keepOurs = keepOurs;
        this.keepTheirs = keepTheirs;
        this.stage = stage;
    }

    @Override
    Rows pair(Rows ours, Index theirs) {
        RowsByKey byKey = theirs.byKey();
        BitSet matched = new BitSet();
        Rows found = ours.map(Numbered.withHidden(ours.schema(), Type.INTEGER), (batch, ledger) -> {
            int[] keys = theirs.withoutNulls(batch, byKey.find(theirs.exactKeys(batch)));
            return Numbered.batch(batch, Arrays.stream(keys).asLongStream().toArray());
        });
        Rows pairs = found.expand(theirs.paired(ours.schema()), batch -> new Expansion(batch, theirs, matched));
        if (!keepTheirs) {
            return pairs;
        }
        return pairs.then(() -> theirs.alone(ours.schema(), row -> !matched.get(byKey.keyOf(row)))
                .map(pairs.schema(), (batch, ledger) -> {
                    ledger.later(() -> stage.added(batch.size()));
                    return batch;
                }));
    }

    /** The pairs of one batch of ours, in batches of a bounded size. */
    private final class Expansion implements Iterator<Rows.Task> {
        private final Batch ours;
        private final long[] keys;
        private final Index theirs;
        private final BitSet matched;
        private int row;
        private int match;

        Expansion(Batch found, Index theirs, BitSet matched) {
            this.ours = found.project(Selection.range(0, found.width() - 1));
            this.keys = Numbered.numbers(found);
            this.theirs = theirs;
            this.matched = matched;
        }

        @Override
        public boolean hasNext() {
            return row < keys.length;
        }

        @Override
        public Rows.Task next() {
            Selection ourRows = new Selection(Run.BATCH_ROWS);
            Selection theirRows = new Selection(Run.BATCH_ROWS);
            int further = 0;
            int unmatched = 0;
            while (row < keys.length && ourRows.size() < Run.BATCH_ROWS) {
                int key = (int) keys[row];
                if (key != KeyTable.ABSENT) {
                    further += match > 0 ? 1 : 0;
                    matched.set(key);
                    ourRows.add(row);
                    theirRows.add(theirs.byKey().row(key, match));
                } else if (keepOurs) {
                    ourRows.add(row);
                    theirRows.add(-1);
                } else {
                    unmatched++;
                }
                if (++match >= theirs.byKey().count(key)) {
                    match = 0;
                    row++;
                }
            }
            return task(ourRows.toArray(), theirRows.toArray(), further, unmatched);
        }

        private Rows.Task task(int[] ourRows, int[] theirRows, int added, int dropped) {
            return ledger -> {
                ledger.later(() -> {
                    stage.added(added);
                    stage.dropped(dropped);
                });
                return theirs.pair(ours.select(ourRows), theirRows);
            };
        }
    }
}
