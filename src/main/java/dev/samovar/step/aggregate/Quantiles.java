package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.step.sorting.Collation;
import dev.samovar.step.sorting.Ordering;
import dev.samovar.step.sorting.SortKey;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exact quantiles of each group, as SQL's {@code percentile_cont}: between two values, the point in proportion. Where
 * the values cannot be held, the different ones are counted and then sorted, both on disk if need be.
 */
final class Quantiles extends Deferred {
    private final List<BigDecimal> fractions;
    private final AggregateFunction method;
    private final Stage stage;

    /** For each fraction, the values just below and just above its point. */
    private final Slots[] neighbours;

    private long[] counts = new long[0];
    private int[] scales = new int[0];
    private @Nullable HeldNumbers held;
    private int current = -1;
    private long passed;
    private final long[] ranks;

    Quantiles(List<BigDecimal> fractions, Stage stage) {
        this(fractions, AggregateFunction.PERCENTILE, stage);
    }

    Quantiles(List<BigDecimal> fractions, AggregateFunction method, Stage stage) {
        super(Type.DECIMAL, stage);
        this.method = method;
        this.fractions = fractions;
        this.stage = stage;
        held = new HeldNumbers(stage.run());
        ranks = new long[2 * fractions.size()];
        neighbours = new Slots[ranks.length];
        Arrays.setAll(neighbours, i -> new Slots(Type.DECIMAL));
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        scales = Arrays.copyOf(scales, groups);
        for (Slots slots : neighbours) {
            slots.grow(groups);
        }
    }

    @Override
    public void add(int[] groups, Operand values) {
        DecimalColumn numbers = (DecimalColumn) values.read();
        for (int row = 0; row < groups.length; row++) {
            if (!numbers.isNull(row)) {
                int scale = numbers.isLarge(row) ? numbers.value(row).scale() : numbers.scale(row);
                counts[groups[row]]++;
                scales[groups[row]] = Math.max(scales[groups[row]], scale);
            }
        }
        if (held == null) {
            super.add(groups, values);
        } else if (!held.add(groups, numbers)) {
            held.drainTo((itsGroups, itsNumbers) -> super.add(itsGroups, new Operand(itsNumbers)));
            held = null;
        }
    }

    @Override
    public void finish() {
        if (held != null) {
            pickHeld(held.sorted(counts));
            return;
        }
        Rows tally = tally();
        List<SortKey> keys = tally.schema().project(GROUP, VALUE).names().stream()
                .map(name -> SortKey.of(name, stage.place()))
                .toList();
        new Ordering(tally.schema(), new int[0], keys, Collation.CODE_POINT, stage)
                .sort(tally)
                .forEach(this::pick);
    }

    private void pickHeld(DecimalColumn sorted) {
        long first = 0;
        for (int group = 0; group < counts.length; first += counts[group++]) {
            if (counts[group] > 0) {
                begin(group);
                for (int i = 0; i < ranks.length; i++) {
                    neighbours[i].set(group, sorted, (int) (first + ranks[i]));
                }
            }
        }
    }

    private void pick(Batch sorted) {
        int[] groups = groupsOf(sorted);
        LongColumn times = (LongColumn) sorted.column(TIMES);
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] != current) {
                begin(groups[row]);
            }
            for (int i = 0; i < ranks.length; i++) {
                if (ranks[i] >= passed && ranks[i] < passed + times.value(row)) {
                    neighbours[i].set(current, sorted.column(VALUE), row);
                }
            }
            passed += times.value(row);
        }
    }

    private void begin(int group) {
        current = group;
        passed = 0;
        for (int i = 0; i < fractions.size(); i++) {
            BigDecimal rank = rank(group, i);
            ranks[2 * i] = rank.longValue();
            ranks[2 * i + 1] = rank.setScale(0, RoundingMode.CEILING).longValue();
        }
    }

    private BigDecimal rank(int group, int fraction) {
        BigDecimal share = fractions.get(fraction);
        BigDecimal last = BigDecimal.valueOf(counts[group] - 1);
        BigDecimal rank = switch (method) {
            case PERCENTILE_DISC ->
                share.multiply(BigDecimal.valueOf(counts[group]))
                        .setScale(0, RoundingMode.CEILING)
                        .subtract(BigDecimal.ONE);
            case PERCENTILE_EXC ->
                share.multiply(BigDecimal.valueOf(counts[group] + 1)).subtract(BigDecimal.ONE);
            default -> share.multiply(last);
        };
        return rank.max(BigDecimal.ZERO).min(last);
    }

    /** It has the largest scale in its group, or more if it needs that. Null if the group has none. */
    @Nullable
    BigDecimal value(int group, int fraction) {
        if (counts[group] == 0) {
            return null;
        }
        BigDecimal below = neighbours[2 * fraction].decimal(group);
        BigDecimal gap = neighbours[2 * fraction + 1].decimal(group).subtract(below);
        BigDecimal rank = rank(group, fraction);
        BigDecimal share = rank.subtract(BigDecimal.valueOf(rank.longValue()));
        BigDecimal exact = below.add(gap.multiply(share)).stripTrailingZeros();
        return exact.setScale(Math.max(exact.scale(), scales[group]), RoundingMode.UNNECESSARY);
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        out.add(value(group, 0));
    }

    @Override
    public long footprint() {
        long bytes = 12L * counts.length;
        for (Slots slots : neighbours) {
            bytes += slots.footprint();
        }
        return bytes;
    }
}
