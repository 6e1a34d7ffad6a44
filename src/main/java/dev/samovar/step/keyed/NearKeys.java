package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.Selection;
import java.math.BigDecimal;
import java.util.function.ObjIntConsumer;

/** The whole keys of an index whose last key column need only be similar. The other key columns make its blocks. */
final class NearKeys {
    private final Index index;
    private final int[] wholeKey;
    private final RowsByKey byKey = new RowsByKey();
    private final int[] firstRows;
    private final String[] texts;
    private final SimilarTexts offered;

    NearKeys(Index index, BigDecimal similarity) {
        this.index = index;
        this.wholeKey = Selection.range(0, index.keyWidth());
        index.rows().scan(batch -> byKey.add(Keys.of(batch, wholeKey)));
        byKey.seal();
        firstRows = byKey.ends(End.FIRST);
        texts = new String[firstRows.length];
        index.rows().scan(firstRows, (batch, offset) -> {
            for (int row = 0; row < batch.size(); row++) {
                texts[offset + row] = text(batch, row);
            }
        });
        offered = new SimilarTexts(similarity);
    }

    private String text(Batch batch, int row) {
        return batch.column(wholeKey.length - 1).asText().string(row);
    }

    RowsByKey byKey() {
        return byKey;
    }

    /** Lets a key be found by those that are near it. */
    void offer(int key) {
        offered.add(blockOf(key), texts[key], key);
    }

    /** The offered keys that are nearest to one of the index, if any is near enough. */
    int[] nearest(int key) {
        return offered.nearest(blockOf(key), texts[key]);
    }

    private int blockOf(int key) {
        return index.byKey().keyOf(firstRows[key]);
    }

    int[] findEqual(Batch ours) {
        return byKey.find(Keys.of(ours, wholeKey));
    }

    /** Hands over the nearest keys of each row that has no equal one, and no null in its key. */
    void findNearest(Batch ours, int[] equal, ObjIntConsumer<int[]> receiver) {
        int[] blocks = index.withoutNulls(ours, index.byKey().find(index.exactKeys(ours)));
        for (int row = 0; row < blocks.length; row++) {
            if (equal[row] == KeyTable.ABSENT && blocks[row] != KeyTable.ABSENT) {
                int[] nearest = offered.nearest(blocks[row], text(ours, row));
                if (nearest.length > 0) {
                    receiver.accept(nearest, row);
                }
            }
        }
    }
}
