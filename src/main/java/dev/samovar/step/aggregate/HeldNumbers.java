package dev.samovar.step.aggregate;

import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Numerals;
import dev.samovar.flow.Run;
import dev.samovar.step.keyed.Allowance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The numbers of all groups, for as long as they fit in memory and, at one scale, in a long each. */
final class HeldNumbers {
    /** As it is held, and once more when it is sorted. */
    private static final int BYTES_PER_ROW = 24;

    private static final int MOST_ROWS = 1 << 30;

    private final Allowance allowance;
    private final List<Part> parts = new ArrayList<>();
    private long rows;
    private int scale;
    private long largestWhole;

    private record Part(int[] groups, DecimalColumn numbers) {}

    HeldNumbers(Run run) {
        allowance = new Allowance(run, 0);
    }

    /** Takes the numbers, and returns whether it can still sort all that it has. */
    boolean add(int[] groups, DecimalColumn numbers) {
        parts.add(new Part(groups, numbers));
        rows += groups.length;
        long largest = 0;
        int leastScale = DecimalColumn.SMALL_DIGITS;
        for (int row = 0; row < groups.length; row++) {
            if (!numbers.isNull(row)) {
                largest |= numbers.unscaled(row) ^ (numbers.unscaled(row) >> 63);
                scale = Math.max(scale, numbers.scale(row));
                leastScale = Math.min(leastScale, numbers.scale(row));
            }
        }
        largestWhole = Math.max(largestWhole, largest / Numerals.powerOfTen(leastScale));
        return !numbers.hasLarge()
                && largestWhole < Numerals.powerOfTen(DecimalColumn.SMALL_DIGITS - scale) - 1
                && rows < MOST_ROWS
                && allowance.covers(rows * BYTES_PER_ROW + parts.size() * 256L);
    }

    /** Hands over what it has, in order, and lets go of it. */
    void drainTo(BiConsumer<int[], DecimalColumn> consumer) {
        parts.forEach(part -> consumer.accept(part.groups(), part.numbers()));
        parts.clear();
        allowance.close();
    }

    /** Those that are not null, by group and then by value, given how many each group has. */
    DecimalColumn sorted(long[] counts) {
        int[] next = new int[counts.length + 1];
        for (int group = 0; group < counts.length; group++) {
            next[group + 1] = next[group] + (int) counts[group];
        }
        long[] values = new long[next[counts.length]];
        drainTo((groups, numbers) -> {
            for (int row = 0; row < groups.length; row++) {
                if (!numbers.isNull(row)) {
                    values[next[groups[row]]++] =
                            numbers.unscaled(row) * Numerals.powerOfTen(scale - numbers.scale(row));
                }
            }
        });
        for (int group = 0; group < counts.length; group++) {
            Arrays.sort(values, next[group] - (int) counts[group], next[group]);
        }
        byte[] scales = new byte[values.length];
        Arrays.fill(scales, (byte) scale);
        return new DecimalColumn(values, scales, null, null);
    }
}
