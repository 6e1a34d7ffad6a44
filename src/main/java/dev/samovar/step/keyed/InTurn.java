package dev.samovar.step.keyed;

import dev.samovar.data.KeyTable;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Pairs our first row of a key with their first, our second with their second, and so on. Nulls equal each other, and
 * the rows that are left over on either side stand alone.
 */
public final class InTurn extends Pairing {
    @Override
    Rows pair(Rows ours, Index theirs) {
        RowsByKey byKey = theirs.byKey();
        int[] used = new int[byKey.keyCount()];
        BitSet matched = new BitSet();
        Rows found = ours.inOrder(
                Numbered.withHidden(ours.schema(), Type.INTEGER),
                (batch, ledger) -> byKey.find(theirs.exactKeys(batch)),
                (batch, keys, ledger) -> {
                    long[] rows = new long[keys.length];
                    for (int row = 0; row < keys.length; row++) {
                        int key = keys[row];
                        rows[row] = -1;
                        if (key != KeyTable.ABSENT && used[key] < byKey.count(key)) {
                            rows[row] = byKey.row(key, used[key]++);
                            matched.set((int) rows[row]);
                        }
                    }
                    return Numbered.batch(batch, rows);
                });
        int[] ourColumns = Selection.range(0, ours.schema().size());
        return found.map(theirs.paired(ours.schema()), (batch, ledger) -> {
                    int[] rows = Arrays.stream(Numbered.numbers(batch))
                            .mapToInt(row -> (int) row)
                            .toArray();
                    return theirs.pair(batch.project(ourColumns), rows);
                })
                .then(() -> theirs.alone(ours.schema(), row -> !matched.get(row)));
    }
}
