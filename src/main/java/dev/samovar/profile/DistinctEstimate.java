package dev.samovar.profile;

import java.util.SplittableRandom;

/** Estimates how many different hashes it has seen, to about 1%, by Flajolet's HyperLogLog. */
final class DistinctEstimate {
    private static final int BITS = 14;
    private static final int REGISTERS = 1 << BITS;

    private final byte[] ranks = new byte[REGISTERS];

    void add(int hash) {
        // Keys that count upwards have hashes too evenly spread to pass for random, so they are mixed again.
        long mixed = new SplittableRandom(hash).nextLong();
        int register = (int) mixed & (REGISTERS - 1);
        ranks[register] = (byte) Math.max(ranks[register], Long.numberOfLeadingZeros(mixed) + 1);
    }

    long estimate() {
        double sum = 0;
        int empty = 0;
        for (byte rank : ranks) {
            sum += Math.scalb(1.0, -rank);
            empty += rank == 0 ? 1 : 0;
        }
        double raw = 0.7213 / (1 + 1.079 / REGISTERS) * REGISTERS * REGISTERS / sum;
        return Math.round(raw < 3 * REGISTERS && empty > 0 ? REGISTERS * Math.log((double) REGISTERS / empty) : raw);
    }
}
