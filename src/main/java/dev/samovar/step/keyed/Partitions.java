package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Keys;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Numbered Numbered} rows that did not fit in memory, kept on disk and split by key. All rows of a key are
 * in one partition, in their order, so each partition can be worked on as if it were the whole input.
 *
 * <p>Splitting cannot part the rows of one key. So a step keeps the keys that it holds already, at least one, and sets
 * aside only the rows of other keys; then every depth has fewer keys than the one before.
 */
public final class Partitions {
    private static final int BITS = 6;

    static final int COUNT = 1 << BITS;

    /** At this depth the bits of a hash are used up, and an {@link Allowance} covers anything. */
    static final int DEEPEST = Integer.SIZE / BITS;

    private final Run run;
    private final int depth;
    private final Pile[] piles = new Pile[COUNT];
    private final Schema schema;

    /** Rows that are ready to be added. */
    public static final class Piece {
        private final Pile.Block block;
        private final Keys keys;
        private final int[] rows;

        private Piece(Pile.Block block, Keys keys, int[] rows) {
            this.block = block;
            this.keys = keys;
            this.rows = rows;
        }
    }

    /** For rows of a numbered schema that have been partitioned {@code depth} times so far. */
    public Partitions(Schema numbered, Run run, int depth) {
        this.schema = numbered;
        this.run = run;
        this.depth = depth;
        Arrays.setAll(piles, partition -> new Pile(run.spill()));
    }

    /** The partition of a row at a depth. */
    static int of(Keys keys, int row, int depth) {
        return (keys.hash(row) >>> (BITS * depth)) & (COUNT - 1);
    }

    /** The costly half of adding some rows of a batch, which may run on any thread. The keys are the whole batch's. */
    public Piece pack(Batch numbered, Keys keys, int[] rows) {
        return new Piece(pack(rows.length == numbered.size() ? numbered : numbered.select(rows), schema), keys, rows);
    }

    Piece pack(Batch numbered, Keys keys) {
        return pack(numbered, keys, Selection.range(0, numbered.size()));
    }

    /** One thread at a time, in the order of the numbers. */
    public void add(Piece piece) {
        for (int record = 0; record < piece.rows.length; record++) {
            piles[of(piece.keys, piece.rows[record], depth)].add(piece.block, record);
        }
    }

    /**
     * Works on each partition that has rows, at the next depth, and returns all results in the order of their numbers.
     *
     * @param work turns numbered rows into numbered rows of the {@code output} schema, which it may make lazily
     */
    public Rows merge(Schema output, UnaryOperator<Rows> work) {
        return mergeEach(output, partition -> isEmpty(partition) ? null : work.apply(rows(partition)));
    }

    /** The same for work on several inputs, which gives null where a partition has no result. */
    Rows mergeEach(Schema output, IntFunction<@Nullable Rows> work) {
        Arrays.stream(piles).forEach(Pile::finish);
        List<Pile> results = new ArrayList<>();
        for (int partition = 0; partition < COUNT; partition++) {
            Rows rows = work.apply(partition);
            if (rows != null) {
                results.add(pile(rows));
            }
        }
        Merge merge = new Merge(results);
        return unpacked(output, () -> {
            Pile.Block block = merge.next();
            return block == null ? null : () -> block;
        });
    }

    boolean isEmpty(int partition) {
        return piles[partition].finish() == 0;
    }

    Rows rows(int partition) {
        Pile pile = piles[partition];
        int blocks = pile.finish();
        AtomicInteger next = new AtomicInteger();
        return unpacked(schema, () -> {
            int index = next.getAndIncrement();
            return index < blocks ? () -> pile.read(index) : null;
        });
    }

    private Pile pile(Rows numbered) {
        Pile pile = new Pile(run.spill());
        numbered.drain((batch, ledger) -> pack(batch, numbered.schema()), block -> {
            for (int record = 0; record < block.size(); record++) {
                pile.add(block, record);
            }
        });
        pile.finish();
        return pile;
    }

    private Pile.Block pack(Batch batch, Schema numbered) {
        PackedRows.Block packed = packing(numbered).pack(batch);
        return new Pile.Block(packed.bytes(), packed.starts(), Numbered.numbers(batch));
    }

    private Rows unpacked(Schema numbered, Supplier<@Nullable Supplier<Pile.Block>> blocks) {
        PackedRows packing = packing(numbered);
        return new Rows(numbered, () -> {
            Supplier<Pile.Block> next = blocks.get();
            return next == null
                    ? null
                    : ledger -> {
                        Pile.Block block = next.get();
                        return Numbered.batch(packing.unpack(block.bytes(), 0, block.size()), block.numbers());
                    };
        });
    }

    /** The numbers lie beside the packed rows, where a merge can read them. */
    private PackedRows packing(Schema numbered) {
        return run.packing(numbered.project(Selection.range(0, numbered.size() - 1)));
    }
}
