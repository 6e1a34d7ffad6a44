package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.Keys;
import dev.samovar.data.PackedRows;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Step;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Deals a partition's rows out to others, each with a number: that of its partition, and then its own within it. */
public final class Dealing extends Pulled<Map.Entry<Label, Parcel>> {
    static final int ROW_BITS = 40;

    /** With thousands of partitions, bins are sent before they are full. */
    private static final long MOST_HELD_BYTES = 32 << 20;

    private final Iterator<Batch> batches;
    private final PackedRows packing;
    private final Function<Batch, int[]> goals;
    private final boolean returns;
    private final Bin[] bins;
    private final Queue<Map.Entry<Label, Parcel>> ready = new ArrayDeque<>();
    private long number;
    private long held;

    private Dealing(Rows rows, Function<Batch, int[]> goals, int partitions, int home, boolean returns, Run run) {
        this.batches = rows.iterator();
        this.packing = run.packing(rows.schema());
        this.goals = goals;
        this.returns = returns;
        this.bins = new Bin[partitions];
        this.number = (long) home << ROW_BITS;
        Arrays.setAll(bins, partition -> new Bin());
    }

    /** For a step that needs {@link Need.Groups}. */
    public static Work<Map.Entry<Label, Parcel>> byGroup(Recipe recipe, Role role, int partitions) {
        return run -> {
            Rows rows = recipe.rows(run);
            Need.Groups groups = (Need.Groups) needOf(role, run);
            int[] key = groups.columns().apply(rows.schema());
            Function<Batch, Keys> keys = batch -> Keys.of(
                    batch.project(key).columns().stream().map(groups.spelling()).toList(), batch.size());
            return new Dealing(
                    rows, batch -> hashed(keys.apply(batch), partitions), partitions, run.partition(), true, run);
        };
    }

    /** For one side of a step that needs {@link Need.Matches}. Their partitions are numbered after ours. */
    public static Work<Map.Entry<Label, Parcel>> byMatch(
            Recipe recipe, Role role, Heads ours, Heads theirs, int firstHome, int partitions) {
        return run -> {
            Function<Batch, @Nullable Keys> keysOf = ((Need.Matches) needOf(role, run))
                    .keys()
                    .of(firstHome == 0, ours.schema(run), theirs.schema(run), TaskStage.preparing(run, role));
            Function<Batch, int[]> goals = batch -> {
                Keys keys = partitions == 1 ? null : keysOf.apply(batch);
                if (keys == null && partitions > 1) {
                    run.ask(new Question.Keyless(role.address()), () -> new long[0]);
                }
                return keys == null ? new int[batch.size()] : hashed(keys, partitions);
            };
            return new Dealing(recipe.rows(run), goals, partitions, firstHome + run.partition(), true, run);
        };
    }

    /** For a step that needs {@link Need.Ranges}. */
    public static Work<Map.Entry<Label, Parcel>> byRange(Recipe recipe, Role role, Bounds bounds) {
        return run -> {
            Rows rows = recipe.rows(run);
            Function<Batch, byte[][]> keys = Bounds.keys(rows, role, run);
            return new Dealing(
                    rows,
                    batch -> bounds.partitionsOf(keys.apply(batch)),
                    bounds.partitions(),
                    run.partition(),
                    false,
                    run);
        };
    }

    static Need needOf(Role role, TaskRun run) {
        return run.script.at(role.address(), Step.class).need();
    }

    /** The hash is mixed again, since the step's own tables and partitions use all its bits. */
    private static int[] hashed(Keys keys, int partitions) {
        int[] goals = new int[keys.size()];
        for (int row = 0; row < goals.length; row++) {
            goals[row] = (int) ((((keys.hash(row) * 0xD6E8FEB86659FD93L) >>> 32) * partitions) >>> 32);
        }
        return goals;
    }

    @Override
    protected Map.@Nullable Entry<Label, Parcel> pull() {
        while (ready.isEmpty() && batches.hasNext()) {
            deal(batches.next());
        }
        if (ready.isEmpty()) {
            sendAll();
        }
        return ready.poll();
    }

    private void deal(Batch batch) {
        int[] partitions = goals.apply(batch);
        PackedRows.Block block = packing.pack(batch);
        for (int row = 0; row < partitions.length; row++) {
            Bin bin = bins[partitions[row]];
            bin.add(block, row, number++);
            if (bin.isFull()) {
                send(partitions[row]);
            }
        }
        held += block.length();
        if (held > MOST_HELD_BYTES) {
            sendAll();
        }
    }

    private void sendAll() {
        for (int partition = 0; partition < bins.length; partition++) {
            if (!bins[partition].isEmpty()) {
                send(partition);
            }
        }
        held = 0;
    }

    private void send(int partition) {
        Bin bin = bins[partition];
        ready.add(Map.entry(new Label(partition, bin.firstNumber(), 0), bin.take(false, returns)));
    }
}
