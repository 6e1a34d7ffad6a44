package dev.samovar.step.keyed;

import dev.samovar.data.Spill;
import dev.samovar.flow.Run;

/** The share of the memory budget that one table of keys holds. It is used by one thread at a time. */
public final class Allowance implements AutoCloseable {
    /** What a partition may hold without asking, so that splitting ends even when nothing is left of the budget. */
    private static final long FLOOR = 4 << 20;

    private final Spill spill;
    private final long free;
    private long reserved;

    /** The depth is how often the rows have been partitioned: 0 for a step's own input. */
    public Allowance(Run run, int depth) {
        spill = run.spill();
        free = switch (depth) {
            case 0 -> 0;
            case 1 -> Math.min(FLOOR, 2048 + spill.budget() / 8);
            default -> depth < Partitions.DEEPEST ? FLOOR : Long.MAX_VALUE;
        };
    }

    /** Whether the table may hold this many bytes in all. It never gets over half the budget: other steps need some. */
    public boolean covers(long footprint) {
        long more = footprint - free - reserved;
        if (more <= 0) {
            return true;
        }
        if (reserved + more > spill.budget() / 2 || !spill.tryReserve(more)) {
            return false;
        }
        reserved += more;
        return true;
    }

    /** Gives all back to the budget. */
    @Override
    public void close() {
        spill.release(reserved);
        reserved = 0;
    }
}
