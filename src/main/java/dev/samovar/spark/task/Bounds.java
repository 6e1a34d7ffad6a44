package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** The keys at which a sort's partitions end, chosen from samples so that they get about as many rows each. */
public record Bounds(byte[][] ends) implements Serializable {
    private static final int MOST_SAMPLES = 128;

    /** A key that stands for so many rows. */
    public record Sample(byte[] key, long rows) implements Serializable {}

    public static Bounds of(List<Sample> samples, int partitions) {
        List<Sample> sorted = new ArrayList<>(samples);
        sorted.sort(Comparator.comparing(Sample::key, Arrays::compareUnsigned));
        long all = sorted.stream().mapToLong(Sample::rows).sum();
        List<byte[]> ends = new ArrayList<>();
        long seen = 0;
        for (Sample sample : sorted) {
            seen += sample.rows();
            if (ends.size() < partitions - 1 && seen >= (double) all * (ends.size() + 1) / partitions) {
                ends.add(sample.key());
            }
        }
        return new Bounds(ends.toArray(new byte[0][]));
    }

    /** Takes the key of every so many rows, and doubles that stride whenever it has too many. */
    public static Work<Sample> sample(Recipe recipe, Role role) {
        return run -> {
            Rows rows = recipe.rows(run);
            Function<Batch, byte[][]> keys = keys(rows, role, run);
            List<byte[]> taken = new ArrayList<>();
            long stride = 1;
            long seen = 0;
            for (Iterator<Batch> batches = rows.iterator(); batches.hasNext(); ) {
                Batch batch = batches.next();
                for (long row = taken.size() * stride - seen; row < batch.size(); row = taken.size() * stride - seen) {
                    taken.add(keys.apply(batch.select(new int[] {(int) row}))[0]);
                    if (taken.size() == MOST_SAMPLES) {
                        for (int i = MOST_SAMPLES - 1; i > 0; i -= 2) {
                            taken.remove(i);
                        }
                        stride *= 2;
                    }
                }
                seen += batch.size();
            }
            long weight = stride;
            return taken.stream().map(key -> new Sample(key, weight)).iterator();
        };
    }

    /** Each key ends in the number of its partition, so that a run of equal keys can be cut and still keep its order. */
    static Function<Batch, byte[][]> keys(Rows rows, Role role, TaskRun run) {
        Function<Batch, List<TextColumn>> partsOf =
                ((Need.Ranges) Dealing.needOf(role, run)).keys().of(rows, TaskStage.preparing(run, role));
        ByteBuilder key = new ByteBuilder(0);
        return batch -> {
            List<TextColumn> parts = partsOf.apply(batch);
            byte[][] keys = new byte[batch.size()][];
            for (int row = 0; row < keys.length; row++) {
                key.setSize(0);
                for (TextColumn part : parts) {
                    key.addValue(part.bytes(), part.start(row), part.length(row));
                }
                keys[row] = Arrays.copyOf(
                        key.addWord(Long.reverseBytes(run.partition())).array(), key.size());
            }
            return keys;
        };
    }

    public int partitions() {
        return ends.length + 1;
    }

    int[] partitionsOf(byte[][] keys) {
        int[] partitions = new int[keys.length];
        for (int row = 0; row < keys.length; row++) {
            int found = Arrays.binarySearch(ends, keys[row], Arrays::compareUnsigned);
            partitions[row] = found < 0 ? ~found : found;
        }
        return partitions;
    }
}
