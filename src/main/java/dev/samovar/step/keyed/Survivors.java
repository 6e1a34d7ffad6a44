package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import dev.samovar.step.aggregate.Patch;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where both sides are the same rows, pairs each with the one that survives in its place, which may be itself. */
public final class Survivors extends Pairing {
    private final End keep;
    private final @Nullable BigDecimal similarity;

    /** With a similarity, the last key column need only be that alike. */
    public Survivors(End keep, @Nullable BigDecimal similarity) {
        this.keep = keep;
        this.similarity = similarity;
    }

    /**
     * Reads the input to its end. The verdict gets each batch, in order, with those of its rows that survive.
     *
     * @param showMatch whether the batch also has the columns of each other row's survivor
     */
    public Rows judge(
            Rows input, int[] key, List<Ignore> ignored, boolean showMatch, Rows.Ordered<int[]> verdict, Stage stage) {
        Spool spool = Spool.of(input, stage.run());
        Rows ours = Numbered.rows(spool.rows());
        int width = input.schema().size();
        int[] taken = Selection.range(showMatch ? 0 : width, width + 1);
        List<Field> fields = new ArrayList<>(ours.schema().fields());
        fields.addAll(ours.schema().project(taken).fields());
        Schema paired = Numbered.withHidden(Matching.unnamed(fields), Type.INTEGER);
        return new Matching(Comparison.withItself(ours.schema(), key, ignored, stage), taken, this, stage)
                .run(ours, Numbered.rows(spool.rows()), paired, (pairs, ledger) -> pairs.batch())
                .atEnd(spool::close)
                .inOrder(
                        input.schema(),
                        (batch, ledger) -> ownMatches(new Pairs(batch, width + 1)),
                        (batch, kept, ledger) -> {
                            Batch shown = batch.project(Selection.range(0, width));
                            for (int position = 0; position < taken.length - 1; position++) {
                                shown = shown.with(
                                        shown.width(), Patch.clear(batch.column(width + 1 + position), kept));
                            }
                            return verdict.apply(shown, kept, ledger);
                        });
    }

    private static int[] ownMatches(Pairs pairs) {
        long[] own = Numbered.numbers(pairs.ours());
        long[] surviving = Numbered.numbers(pairs.theirs());
        return IntStream.range(0, own.length)
                .filter(row -> own[row] == surviving[row])
                .toArray();
    }

    @Override
    int looseKeys() {
        return similarity == null ? 0 : 1;
    }

    @Override
    Rows pair(Rows ours, Index theirs) {
        NearKeys near = similarity == null ? null : new NearKeys(theirs, similarity);
        int[] survivors = near == null
                ? theirs.byKey().ends(keep)
                : survivors(near, theirs.rows().size());
        return ours.map(theirs.paired(ours.schema()), (batch, ledger) -> {
            int[] keys = near == null ? theirs.byKey().find(theirs.exactKeys(batch)) : near.findEqual(batch);
            return theirs.pair(batch, Index.rowsOf(keys, survivors));
        });
    }

    /** A row gives way only to one that survives, so a chain of small differences cannot link unlike rows. */
    private int[] survivors(NearKeys near, int rows) {
        int[] survivors = near.byKey().ends(keep);
        BitSet settled = new BitSet();
        for (int turn = 0; turn < rows; turn++) {
            int key = near.byKey().keyOf(keep == End.FIRST ? turn : rows - 1 - turn);
            if (!settled.get(key)) {
                settled.set(key);
                int[] nearest = near.nearest(key);
                if (nearest.length == 0) {
                    near.offer(key);
                } else {
                    survivors[key] = survivors[nearest[0]];
                }
            }
        }
        return survivors;
    }
}
