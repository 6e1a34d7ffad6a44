package dev.samovar.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * How some numbers, or dates as seconds, are spread. It keeps a seeded random sample, which is all of them until it is
 * full, and the extremes, so that rare outliers are counted exactly.
 */
final class Distribution {
    private static final int BINS = 10;
    private static final int EXAMPLES = 3;
    private static final int FEWEST_FOR_OUTLIERS = 5;

    private final int sampleSize;
    private final int tailSize;
    private final Tail lowest;
    private final Tail highest;
    private final SplittableRandom random = new SplittableRandom(0);
    private double[] sample = new double[16];
    private long count;

    /** How the values are shown: each is a multiple of the unit. */
    record Scale(double unit, DoubleFunction<String> text) {}

    Distribution(int sampleSize) {
        this.sampleSize = sampleSize;
        tailSize = sampleSize / 16;
        lowest = new Tail(tailSize);
        highest = new Tail(tailSize);
    }

    void add(double[] values) {
        for (double value : values) {
            if (Double.isFinite(value)) {
                lowest.add(value);
                highest.add(-value);
                offer(value);
            }
        }
    }

    private void offer(double value) {
        long place = count < sampleSize ? count : (long) (random.nextDouble() * (double) (count + 1));
        count++;
        if (place < sampleSize) {
            sample = place < sample.length ? sample : Arrays.copyOf(sample, Math.min(sampleSize, 2 * sample.length));
            sample[(int) place] = value;
        }
    }

    private boolean isExact() {
        return count <= sampleSize;
    }

    /** What the sample shows. Dates have no outliers, and nor do numbers of which most are the same. */
    record Shape(List<ColumnProfile.Bin> histogram, ColumnProfile.@Nullable Outliers outliers) {}

    Shape shape(Scale scale, boolean withOutliers) {
        double[] sorted = Arrays.copyOf(sample, (int) Math.min(count, sampleSize));
        Arrays.sort(sorted);
        double reach =
                sorted.length < FEWEST_FOR_OUTLIERS ? 0 : 1.5 * (quantile(sorted, 0.75) - quantile(sorted, 0.25));
        if (!withOutliers || !(reach > 0) || !Double.isFinite(reach)) {
            return new Shape(histogram(sorted, scale), null);
        }
        // Half a unit beyond the last value that passes, where no rounding can put a value on the wrong side.
        double low = (Math.ceil((quantile(sorted, 0.25) - reach) / scale.unit() - 1e-6) - 0.5) * scale.unit();
        double high = (Math.floor((quantile(sorted, 0.75) + reach) / scale.unit() + 1e-6) + 0.5) * scale.unit();
        double[] below = lowest.below(low);
        double[] above = highest.below(-high);
        long outliers = counted(below, Arrays.stream(sorted).filter(value -> value < low))
                + counted(above, Arrays.stream(sorted).filter(value -> value > high));
        List<String> examples = DoubleStream.concat(
                        farthest(below), farthest(above).map(value -> -value))
                .sorted()
                .mapToObj(scale.text())
                .toList();
        String least = scale.text().apply(low + scale.unit() / 2);
        String greatest = scale.text().apply(high - scale.unit() / 2);
        return new Shape(
                histogram(
                        Arrays.stream(sorted)
                                .filter(value -> value >= low && value <= high)
                                .toArray(),
                        scale),
                outliers == 0 ? null : new ColumnProfile.Outliers(outliers, least, greatest, examples));
    }

    private static DoubleStream farthest(double[] tail) {
        return Arrays.stream(tail).distinct().limit(EXAMPLES);
    }

    private long counted(double[] tail, DoubleStream sampled) {
        return tail.length < tailSize ? tail.length : Math.max(tail.length, scaled(sampled.count()));
    }

    private long scaled(long sampled) {
        return isExact() ? sampled : Math.round((double) sampled * (double) count / sampleSize);
    }

    private static double quantile(double[] sorted, double fraction) {
        double rank = fraction * (sorted.length - 1);
        double below = sorted[(int) rank];
        return below + (sorted[(int) Math.ceil(rank)] - below) * (rank - Math.floor(rank));
    }

    /** Each bin is the same whole number of units wide, or else some would have more possible values than others. */
    private List<ColumnProfile.Bin> histogram(double[] sorted, Scale scale) {
        if (sorted.length == 0) {
            return List.of();
        }
        double units = Math.rint((sorted[sorted.length - 1] - sorted[0]) / scale.unit()) + 1;
        double width = Math.ceil(units / BINS);
        long[] counts = new long[Double.isFinite(units) ? (int) Math.min(BINS, Math.ceil(units / width)) : 0];
        List<ColumnProfile.Bin> bins = new ArrayList<>();
        for (int i = 0; i < sorted.length && counts.length > 0; i++) {
            counts[Math.min(counts.length - 1, (int) (Math.rint((sorted[i] - sorted[0]) / scale.unit()) / width))]++;
        }
        for (int bin = 0; bin < counts.length; bin++) {
            double from = sorted[0] + bin * width * scale.unit();
            double to = Math.min(sorted[sorted.length - 1], from + (width - 1) * scale.unit());
            bins.add(
                    new ColumnProfile.Bin(scale.text().apply(from), scale.text().apply(to), scaled(counts[bin])));
        }
        return bins;
    }
}
