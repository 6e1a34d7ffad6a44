package dev.samovar.profile;

import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one column that have one {@link Look}. */
final class LookTally {
    private static final int MOST_PLACES = 12;
    private static final RowErrors UNHEARD = RowErrors.of((row, column, reason) -> {}, (row, column, reason) -> {});

    private final Look look;
    private final ZoneId zone;
    private final Frequencies frequencies;
    private final Distribution distribution;
    private @Nullable Extreme least;
    private @Nullable Extreme greatest;
    private Type type = Type.TEXT;
    private int scale;
    private long respelt;

    /** Numbers and dates are ordered by their measure, and where that ties, or there is none, by their text. */
    record Extreme(double measure, String text) {
        static final Comparator<Extreme> ORDER = Comparator.comparingDouble(Extreme::measure)
                .thenComparing(extreme -> extreme.text().getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);
    }

    LookTally(Look look, int mostValues, ZoneId zone) {
        this.look = look;
        this.zone = zone;
        frequencies = new Frequencies(mostValues);
        distribution = new Distribution(mostValues);
    }

    /**
     * Does the costly work on some values, on any thread, and adds the rest to what is to be run in order.
     *
     * @param stripped the written values without spaces around them
     * @param settled those, as Samovar would write them
     */
    void prepare(TextColumn written, TextColumn stripped, TextColumn settled, List<Runnable> inOrder) {
        Keys keys = Keys.of(List.of(written), written.size());
        inOrder.add(() -> frequencies.add(written, keys));
        boolean measured = look == Look.NUMBER || look == Look.DATE;
        double[] measures = measured ? measures(settled) : new double[settled.size()];
        Extreme low = extreme(settled, measures, -1);
        Extreme high = extreme(settled, measures, 1);
        inOrder.add(() -> {
            least = least == null || Extreme.ORDER.compare(low, least) < 0 ? low : least;
            greatest = greatest == null || Extreme.ORDER.compare(high, greatest) > 0 ? high : greatest;
        });
        if (measured) {
            inOrder.add(() -> distribution.add(measures));
            inOrder.add(spellings(stripped, settled));
        }
    }

    private double[] measures(TextColumn settled) {
        Type to = look == Look.NUMBER ? Type.DOUBLE : Type.TIMESTAMP;
        Column values = new Conversion(new Field("", Type.CELL), to, zone).apply(settled, UNHEARD);
        double[] measures = new double[values.size()];
        for (int row = 0; row < measures.length; row++) {
            measures[row] = values.isNull(row)
                    ? Double.NaN
                    : values instanceof MomentColumn moments
                            ? (double) moments.seconds(row)
                            : ((DoubleColumn) values).value(row);
        }
        return measures;
    }

    private static Extreme extreme(TextColumn text, double[] measures, int sign) {
        int best = 0;
        for (int row = 1; row < measures.length; row++) {
            int order = Double.compare(measures[row], measures[best]);
            if (sign * (order != 0 ? order : compare(text, row, text, best)) > 0) {
                best = row;
            }
        }
        return new Extreme(measures[best], text.string(best));
    }

    private static int compare(TextColumn one, int row, TextColumn other, int otherRow) {
        int start = one.start(row);
        int otherStart = other.start(otherRow);
        return Arrays.compareUnsigned(
                one.bytes(),
                start,
                start + one.length(row),
                other.bytes(),
                otherStart,
                otherStart + other.length(otherRow));
    }

    /** The types are declared from narrow to wide, so the last one holds all. */
    private Runnable spellings(TextColumn stripped, TextColumn settled) {
        int widest = 0;
        int places = 0;
        int changed = 0;
        boolean copied = stripped.bytes() != settled.bytes();
        for (int row = 0; row < settled.size(); row++) {
            Type own = settled.typeAt(row);
            widest = Math.max(widest, own.ordinal());
            if (own == Type.DECIMAL || own == Type.DOUBLE) {
                int end = settled.start(row) + settled.length(row);
                int point = Bytes.indexOf(settled.bytes(), settled.start(row), end, '.');
                places = Math.max(places, point < 0 ? 0 : end - point - 1);
            }
            changed += copied && compare(stripped, row, settled, row) != 0 ? 1 : 0;
        }
        return noting(Type.numbered(widest), places, changed);
    }

    private Runnable noting(Type widest, int places, int changed) {
        return () -> {
            type = widest.compareTo(type) > 0 ? widest : type;
            scale = Math.max(scale, places);
            respelt += changed;
        };
    }

    Frequencies frequencies() {
        return frequencies;
    }

    Type type() {
        return type;
    }

    long respelt() {
        return respelt;
    }

    Stream<Extreme> extremes() {
        return least == null || greatest == null ? Stream.of() : Stream.of(least, greatest);
    }

    Distribution.Shape shape() {
        if (look == Look.DATE) {
            boolean days = type == Type.DATE;
            return distribution.shape(
                    new Distribution.Scale(days ? 86_400 : 1, seconds -> moment(seconds, days)), false);
        }
        int places = Math.min(scale, MOST_PLACES);
        DoubleFunction<String> text = number -> BigDecimal.valueOf(number)
                .setScale(places, RoundingMode.HALF_UP)
                .toPlainString();
        return distribution.shape(new Distribution.Scale(Math.pow(10, -places), text), true);
    }

    private static String moment(double seconds, boolean dayOnly) {
        LocalDateTime moment = LocalDateTime.ofEpochSecond(Math.round(seconds), 0, ZoneOffset.UTC);
        return Values.text(dayOnly ? moment.toLocalDate() : moment);
    }
}
