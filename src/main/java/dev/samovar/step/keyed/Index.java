package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.KeyIndex;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.LongColumn;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Their rows, or one partition of them, by key. Each row is its key columns, its values, and its number. */
final class Index {
    /** Added to the numbers of their unmatched rows, which come after all of ours. */
    private static final long AFTER_OURS = 1L << 62;

    private final int keyWidth;
    private final int[] exactKeys;
    private final Run run;
    private final int depth;
    private final Allowance allowance;
    private final HeldRows rows;
    private RowsByKey byKey = new RowsByKey();
    private volatile @Nullable Partitions overflow;

    private record Prepared(
            Batch batch, Keys keys, PackedRows.@Nullable Block held, Partitions.@Nullable Piece piece) {}

    /** Reads the rows to their end. They are told apart by the first {@code exactWidth} of their key columns. */
    Index(Rows theirs, int keyWidth, int exactWidth, Run run, int depth) {
        this.keyWidth = keyWidth;
        this.exactKeys = Selection.range(0, exactWidth);
        this.run = run;
        this.depth = depth;
        this.allowance = new Allowance(run, depth);
        this.rows = new HeldRows(theirs.schema(), run);
        theirs.drain(this::prepare, this::add);
        byKey.seal();
    }

    private Prepared prepare(Batch batch, Ledger ledger) {
        Keys keys = exactKeys(batch);
        Partitions partitions = overflow;
        return partitions == null
                ? new Prepared(batch, keys, rows.pack(batch), null)
                : new Prepared(batch, keys, null, partitions.pack(batch, keys));
    }

    private void add(Prepared prepared) {
        Partitions partitions = overflow;
        if (partitions != null) {
            partitions.add(
                    prepared.piece() != null ? prepared.piece() : partitions.pack(prepared.batch(), prepared.keys()));
        } else if (prepared.held() != null && prepared.batch().size() > 0) {
            byKey.add(prepared.keys());
            boolean fits = allowance.covers(footprint() + prepared.held().length());
            // Splitting would not part the rows of a single key, so those are read from disk where they are needed.
            boolean split = !fits && byKey.keyCount() > 1;
            rows.add(prepared.held(), fits || split);
            if (split) {
                split();
            }
        }
    }

    private void split() {
        Partitions partitions = new Partitions(rows.schema(), run, depth);
        rows.scan(batch -> partitions.add(partitions.pack(batch, exactKeys(batch))));
        rows.clear();
        byKey = new RowsByKey();
        release();
        overflow = partitions;
    }

    /** Where all the rows are if they did not fit; then the index is empty. */
    @Nullable
    Partitions overflow() {
        return overflow;
    }

    private long footprint() {
        return rows.footprint() + byKey.footprint();
    }

    /** Whether there is memory for a copy of the rows that is quicker to read. */
    boolean hasRoomForCopy() {
        return footprint() < 1 << 28 && allowance.covers(3 * footprint());
    }

    void release() {
        allowance.close();
    }

    HeldRows rows() {
        return rows;
    }

    /** By the exact key columns. */
    RowsByKey byKey() {
        return byKey;
    }

    int keyWidth() {
        return keyWidth;
    }

    /** Of a batch of either side. */
    Keys exactKeys(Batch batch) {
        return Keys.of(batch, exactKeys);
    }

    /** Gives the number of each key of a batch of ours, in the quickest way that the keys and the memory allow. */
    Function<Batch, int[]> finder() {
        KeyIndex quick = exactKeys.length == 1 && hasRoomForCopy() ? byKey.index() : null;
        return batch -> {
            int[] found = quick == null ? null : quick.find(batch.column(0));
            return found != null ? found : byKey.find(exactKeys(batch));
        };
    }

    /** Makes every row that has a null in its key {@link KeyTable#ABSENT}. */
    int[] withoutNulls(Batch ours, int[] found) {
        for (int position = 0; position < keyWidth; position++) {
            TextColumn key = ours.column(position).asText();
            for (int row = 0; row < found.length; row++) {
                found[row] = key.isNull(row) ? KeyTable.ABSENT : found[row];
            }
        }
        return found;
    }

    /** The values of held rows, without their keys and numbers. */
    Batch values(Batch held) {
        return held.project(Selection.range(keyWidth, held.width() - 1));
    }

    /** The columns of {@link Pairs}. Their names mean nothing. */
    static Schema paired(Schema ours, Schema theirs, int keyWidth) {
        List<Field> fields = new ArrayList<>(ours.fields().subList(keyWidth, ours.size()));
        fields.addAll(theirs.fields().subList(keyWidth, theirs.size()));
        return Matching.unnamed(fields);
    }

    Schema paired(Schema ours) {
        return paired(ours, rows.schema(), keyWidth);
    }

    Batch pair(Batch ours, List<Column> values, long[] outcomes) {
        Batch both = ours.project(Selection.range(keyWidth, ours.width())).plus(values);
        return both.with(both.width(), new LongColumn(Type.INTEGER, outcomes, null));
    }

    /** Our rows, each beside a held row, or alone where that is -1. */
    Batch pair(Batch ours, int[] theirRows) {
        return pair(ours, values(rows.take(theirRows)).columns(), outcomes(theirRows));
    }

    /** The chosen row of each key, or -1 for one that is absent. */
    static int[] rowsOf(int[] keys, int[] chosen) {
        int[] found = new int[keys.length];
        for (int row = 0; row < keys.length; row++) {
            found[row] = keys[row] == KeyTable.ABSENT ? -1 : chosen[keys[row]];
        }
        return found;
    }

    static long[] outcomes(int[] found) {
        long[] outcomes = new long[found.length];
        for (int row = 0; row < found.length; row++) {
            outcomes[row] = (found[row] < 0 ? Pairs.Outcome.ONLY_OURS : Pairs.Outcome.BOTH).ordinal();
        }
        return outcomes;
    }

    /** The held rows that pass a test, each alone. */
    Rows alone(Schema ours, IntPredicate wanted) {
        int[] lone = IntStream.range(0, rows.size()).filter(wanted).toArray();
        AtomicInteger next = new AtomicInteger();
        return new Rows(paired(ours), () -> {
            int from = next.getAndAdd(Run.BATCH_ROWS);
            int to = Math.min(lone.length, from + Run.BATCH_ROWS);
            return from >= to ? null : ledger -> alone(ours, rows.take(Arrays.copyOfRange(lone, from, to)));
        });
    }

    private Batch alone(Schema schema, Batch held) {
        Batch ours = HeldRows.nulls(schema, held.origins(), held.size());
        if (depth > 0) {
            long[] numbers = Arrays.stream(Numbered.numbers(held))
                    .map(number -> AFTER_OURS + number)
                    .toArray();
            ours = ours.with(ours.width() - 1, new LongColumn(Type.INTEGER, numbers, null));
        }
        long[] outcomes = new long[held.size()];
        Arrays.fill(outcomes, Pairs.Outcome.ONLY_THEIRS.ordinal());
        return pair(ours, values(held).columns(), outcomes);
    }
}
