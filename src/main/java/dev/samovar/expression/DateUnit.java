package dev.samovar.expression;

import dev.samovar.problem.Words;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units in which dates are added to, subtracted and cut. */
enum DateUnit {
    YEAR(ChronoUnit.YEARS),
    QUARTER(IsoFields.QUARTER_YEARS),
    MONTH(ChronoUnit.MONTHS),
    WEEK(ChronoUnit.WEEKS),
    DAY(ChronoUnit.DAYS),
    HOUR(ChronoUnit.HOURS),
    MINUTE(ChronoUnit.MINUTES),
    SECOND(ChronoUnit.SECONDS),
    MILLISECOND(ChronoUnit.MILLIS);

    @SuppressWarnings("ImmutableEnumChecker")
    private final TemporalUnit unit;

    DateUnit(TemporalUnit unit) {
        this.unit = unit;
    }

    /** Whether an argument names a unit: as text, or as a bare word that is no column. */
    static boolean isAt(Arguments call, int position) {
        return call.has(position) && named(call.word(position)) != null;
    }

    static DateUnit at(Arguments call, int position) {
        String word = call.word(position);
        DateUnit unit = named(word);
        if (unit == null) {
            List<String> names = Arrays.stream(values()).map(DateUnit::toString).toList();
            String fault =
                    word == null ? "the unit must be text in single quotes" : "there is no unit " + Words.quote(word);
            throw call.mistake(
                    fault + ". The units are " + Words.list(names), word == null ? "" : Words.didYouMean(word, names));
        }
        return unit;
    }

    private static @Nullable DateUnit named(@Nullable String word) {
        for (DateUnit unit : values()) {
            if (unit.name().equalsIgnoreCase(word) || (unit.name() + "s").equalsIgnoreCase(word)) {
                return unit;
            }
        }
        return null;
    }

    TemporalUnit unit() {
        return unit;
    }

    boolean isWholeDays() {
        return unit.isDateBased();
    }

    /** The whole units from a row's first timestamp to its second. */
    long between(Row row) {
        boolean fixedLength = compareTo(WEEK) >= 0 && this != MILLISECOND;
        if (fixedLength && row.nanos(0) == row.nanos(1)) {
            return (row.seconds(1) - row.seconds(0)) / unit.getDuration().toSeconds();
        }
        return row.timestamp(0).until(row.timestamp(1), unit);
    }

    /** The first day of the year, quarter, month or week that a day is in. */
    LocalDate firstDay(LocalDate day) {
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> LocalDate.of(day.getYear(), day.getMonth().firstMonthOfQuarter(), 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.minusDays(day.getDayOfWeek().getValue() - 1);
            default -> day;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
