package dev.samovar.data;

import dev.samovar.data.Notation.DayOrder;
import dev.samovar.problem.Words;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as people type them, read without a pattern. */
public final class DateSpellings {
    private static final int LONGEST = 64;
    private static final String THEN_TIME = "(?:(?:T|,? +|(?<=[日号]))(?<time>.+))?";
    private static final Pattern YEAR_FIRST = Pattern.compile("(?<year>\\d{4})(?:([-/.])| ?年 ?)(?<month>\\d\\d?)"
            + "(?:\\2| ?月 ?)(?<day>\\d\\d?)(?: ?[日号])?" + THEN_TIME);
    private static final Pattern COMPACT =
            Pattern.compile("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)(?:[T ]?(?<time>\\d.{3,}))?");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<day>\\d\\d?)(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<year>\\d{4})" + THEN_TIME);
    private static final Pattern DAY_AND_NAME = Pattern.compile(
            "(?<day>\\d\\d?)(?:st|nd|rd|th)?[- /](?<month>[A-Za-z]{3,9})[.,]?[- /](?<year>\\d{4})" + THEN_TIME);
    private static final Pattern NAME_AND_DAY = Pattern.compile(
            "(?<month>[A-Za-z]{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4})" + THEN_TIME);
    private static final Pattern[] DATES = {YEAR_FIRST, YEAR_LAST, COMPACT, DAY_AND_NAME, NAME_AND_DAY};
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?([-/.])(\\d\\d?|[A-Za-z]{3})\\1\\d\\d?( .*)?");
    private static final Pattern TIME = Pattern.compile(
            "(?<half>上午|下午)? ?(?<hour>\\d\\d?(?=[:时点])|\\d\\d)[:时点]?(?<minute>(?<=[:时点])\\d\\d?|\\d\\d)"
                    + "(?:[:分]?(?<second>(?<=[:分])\\d\\d?|\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?秒?|分)?"
                    + " ?(?<suffix>[AP]M)? ?(?<offset>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d){0,2})?",
            Pattern.CASE_INSENSITIVE);

    private DateSpellings() {}

    /** The order that this text proves, as {@code 25/04/2021} does; unknown for any other text. */
    public static DayOrder evidence(String text) {
        Matcher date = YEAR_LAST.matcher(tidy(text));
        return date.matches() ? provenOrder(number(date, "day"), number(date, "month")) : DayOrder.UNKNOWN;
    }

    /** Whether the text is shaped like a date, be there such a day or not. */
    public static boolean looksLikeDate(String text) {
        String tidy = tidy(text);
        return Arrays.stream(DATES).anyMatch(spelling -> spelling.matcher(tidy).matches());
    }

    /** Whether the text is shaped like a time of day. */
    public static boolean looksLikeTime(String text) {
        return TIME.matcher(tidy(text)).matches();
    }

    private static DayOrder provenOrder(int first, int second) {
        if ((first > 12) == (second > 12)) {
            return DayOrder.UNKNOWN;
        }
        return first > 12 ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    }

    /**
     * Reads a date, with or without a time, or throws {@link BadValue}.
     *
     * @return a LocalDate, a LocalDateTime or an OffsetDateTime
     */
    public static Temporal read(String text, Notation notation) {
        String tidy = tidy(text);
        try {
            for (Pattern spelling : DATES) {
                Matcher parts = spelling.matcher(tidy);
                if (parts.matches()) {
                    LocalDate date = spelling == YEAR_LAST ? yearLast(parts, text, notation) : dateOf(parts);
                    return parts.group("time") == null ? date : atTime(date, parts.group("time"));
                }
            }
        } catch (DateTimeException noSuchDay) {
            throw BadValue.notA(Type.DATE, text);
        }
        if (SHORT_YEAR.matcher(tidy).matches()) {
            throw BadValue.ambiguous(Words.quote(text) + " has no year of four digits, so the order of its parts is"
                    + " unclear. Declare the column with its format, as in  {type: date, format: dd/MM/yy}");
        }
        throw BadValue.notA(Type.DATE, text);
    }

    /** Reads a time of day, or throws {@link BadValue}. */
    public static LocalTime readTime(String text) {
        Matcher parts = TIME.matcher(tidy(text));
        try {
            if (parts.matches() && parts.group("offset") == null) {
                return timeOf(parts);
            }
        } catch (DateTimeException noSuchTime) {
            throw BadValue.notA(Type.TIME, text);
        }
        throw BadValue.notA(Type.TIME, text);
    }

    private static LocalDate dateOf(Matcher parts) {
        return LocalDate.of(year(parts), monthOf(parts.group("month")), number(parts, "day"));
    }

    private static LocalDate yearLast(Matcher parts, String text, Notation notation) {
        int first = number(parts, "day");
        int second = number(parts, "month");
        DayOrder order = provenOrder(first, second);
        if (order == DayOrder.UNKNOWN && first != second && first <= 12) {
            order = notation.dayOrder();
            // Nobody puts the month first between dots.
            boolean dotted = order == DayOrder.UNKNOWN && parts.group("mark").equals(".");
            if (!dotted && (order == DayOrder.UNKNOWN || order == DayOrder.MIXED)) {
                throw BadValue.ambiguous(
                        Words.quote(text) + " could have the day or the month first, and no other"
                                + " value settles it. Declare the column with its format, as in  {type: date, format: dd/MM/yyyy}");
            }
        }
        return order == DayOrder.MONTH_FIRST
                ? LocalDate.of(year(parts), first, second)
                : LocalDate.of(year(parts), second, first);
    }

    private static int year(Matcher parts) {
        int year = number(parts, "year");
        if (year == 0) {
            throw new DateTimeException("there is no year 0");
        }
        return year;
    }

    private static Month monthOf(String written) {
        if (Character.isDigit(written.charAt(0))) {
            return Month.of(Integer.parseInt(written));
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(written.toUpperCase(Locale.ROOT))) {
                return month;
            }
        }
        throw new DateTimeException("no such month");
    }

    private static Temporal atTime(LocalDate date, String time) {
        Matcher parts = TIME.matcher(time);
        if (!parts.matches()) {
            throw new DateTimeException("no time");
        }
        String offset = parts.group("offset");
        if (offset == null) {
            return date.atTime(timeOf(parts));
        }
        return date.atTime(timeOf(parts))
                .atOffset(Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
    }

    private static LocalTime timeOf(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half") != null ? parts.group("half") : parts.group("suffix");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equals("下午") || half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String fraction = parts.group("fraction");
        int nanos =
                fraction == null ? 0 : (int) (Long.parseLong(fraction) * Numerals.powerOfTen(9 - fraction.length()));
        return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
    }

    private static int number(Matcher parts, String group) {
        @Nullable String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static String tidy(String text) {
        return text.length() > LONGEST
                ? ""
                : Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
    }
}
