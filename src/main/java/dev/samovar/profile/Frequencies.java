package dev.samovar.profile;

import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How often each value came. Once it is full it goes on counting the values that it has, and estimates the others. */
final class Frequencies {
    private final int mostValues;
    private final KeyTable table = new KeyTable();
    private final List<String> values = new ArrayList<>();
    private long[] counts = new long[0];
    private long total;
    private @Nullable DistinctEstimate others;

    Frequencies(int mostValues) {
        this.mostValues = mostValues;
    }

    void add(TextColumn column, Keys keys) {
        total += keys.size();
        boolean full = table.size() >= mostValues || table.footprint() > 256L * mostValues;
        int[] numbers = full ? table.find(keys) : table.add(keys);
        if (table.size() > counts.length) {
            counts = Arrays.copyOf(counts, Math.max(table.size(), 2 * counts.length));
        }
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] >= 0) {
                counts[numbers[row]]++;
            } else if (!full) {
                counts[~numbers[row]]++;
                values.add(column.string(row));
            } else {
                others = others == null ? new DistinctEstimate() : others;
                others.add(keys.hash(row));
            }
        }
    }

    long total() {
        return total;
    }

    boolean isExact() {
        return others == null;
    }

    long distinct() {
        return Math.min(total, table.size() + (others == null ? 0 : others.estimate()));
    }

    /** In order of first appearance. */
    Stream<ColumnProfile.Count> counts() {
        return IntStream.range(0, values.size()).mapToObj(i -> new ColumnProfile.Count(values.get(i), counts[i]));
    }
}
