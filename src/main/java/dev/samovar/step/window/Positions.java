package dev.samovar.step.window;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Keys;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.step.keyed.Numbered;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts sorted rows within their groups. */
final class Positions {
    private final Changes groups = new Changes();
    private final Changes ties = new Changes();
    private long rowNumber;
    private long rank;
    private long denseRank;

    private record Prepared(Keys groups, Keys ties) {}

    private Positions() {}

    /** Adds a column for each {@link WindowCall.Numbering}, in their order. */
    static Rows append(Rows sorted, int[] by, Function<Batch, List<? extends Column>> tiesOf) {
        Schema schema = sorted.schema();
        for (int added = 0; added < WindowCall.Numbering.values().length; added++) {
            schema = Numbered.withHidden(schema, Type.INTEGER);
        }
        Positions positions = new Positions();
        return sorted.inOrder(
                schema,
                (batch, ledger) -> new Prepared(Keys.of(batch, by), Keys.of(tiesOf.apply(batch), batch.size())),
                (batch, keys, ledger) -> batch.plus(positions.count(keys)));
    }

    private List<Column> count(Prepared keys) {
        boolean[] newGroup = groups.find(keys.groups());
        boolean[] newTie = ties.find(keys.ties());
        long[] rowNumbers = new long[newGroup.length];
        long[] ranks = new long[newGroup.length];
        long[] denseRanks = new long[newGroup.length];
        for (int row = 0; row < newGroup.length; row++) {
            rowNumber = newGroup[row] ? 1 : rowNumber + 1;
            if (newGroup[row] || newTie[row]) {
                rank = rowNumber;
                denseRank = newGroup[row] ? 1 : denseRank + 1;
            }
            rowNumbers[row] = rowNumber;
            ranks[row] = rank;
            denseRanks[row] = denseRank;
        }
        List<Column> columns = new ArrayList<>();
        for (long[] numbers : List.of(rowNumbers, ranks, denseRanks)) {
            columns.add(new LongColumn(Type.INTEGER, numbers, null));
        }
        return columns;
    }

    /** Finds the rows whose key is not that of the row before, from batch to batch. */
    private static final class Changes {
        private byte @Nullable [] last;

        boolean[] find(Keys keys) {
            boolean[] changed = new boolean[keys.size()];
            byte[] bytes = keys.bytes();
            for (int row = 1; row < changed.length; row++) {
                int start = keys.start(row);
                changed[row] = !Arrays.equals(bytes, keys.start(row - 1), start, bytes, start, keys.start(row + 1));
            }
            if (changed.length > 0) {
                changed[0] = !Arrays.equals(last, keys.copyOf(0));
                last = keys.copyOf(changed.length - 1);
            }
            return changed;
        }
    }
}
