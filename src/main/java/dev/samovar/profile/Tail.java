package dev.samovar.profile;

import java.util.Arrays;

/** Keeps the least of many numbers. */
final class Tail {
    private final int size;
    private double[] kept = new double[16];
    private int count;
    private double threshold = Double.POSITIVE_INFINITY;

    Tail(int size) {
        this.size = size;
    }

    void add(double value) {
        if (value < threshold) {
            if (count == kept.length) {
                makeRoom();
            }
            kept[count++] = value;
        }
    }

    private void makeRoom() {
        if (count < 4 * size) {
            kept = Arrays.copyOf(kept, 2 * count);
        } else {
            Arrays.sort(kept);
            count = size;
            threshold = kept[size - 1];
        }
    }

    /** Those that are less than a limit, the least first; all that there were, unless they fill the tail. */
    double[] below(double limit) {
        return Arrays.stream(kept, 0, count)
                .filter(value -> value < limit)
                .sorted()
                .limit(size)
                .toArray();
    }
}
