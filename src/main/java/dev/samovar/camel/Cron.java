package dev.samovar.camel;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.text.ParseException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.quartz.CronExpression;

/** The times of a cron expression in a zone. Quartz finds them on a clock without summer time, and this places them. */
final class Cron {
    private static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN");
    private static final Pattern WEEKDAY_RANGE = Pattern.compile("(?:\\*|([0-7])(?:-([0-7]))?)(?:/([1-7]))?");
    private static final Map<String, String> WORDS = Map.of(
            "@HOURLY",
            "0 * * * *",
            "@DAILY",
            "0 0 * * *",
            "@WEEKLY",
            "0 0 * * 0",
            "@MONTHLY",
            "0 0 1 * *",
            "@YEARLY",
            "0 0 1 1 *");

    private final List<CronExpression> expressions = new ArrayList<>();
    private final ZoneRules rules;
    private final boolean hourly;
    /** In Unix, either of two restricted day fields is enough; otherwise both must fit. */
    private final boolean either;

    Cron(String text, ZoneId zone, Place place) {
        rules = zone.getRules();
        String upper = text.strip().toUpperCase(Locale.ROOT);
        String[] fields = WORDS.getOrDefault(upper, upper).split("\\s+", -1);
        boolean unix = fields.length == 5;
        try {
            if (fields.length < 5 || fields.length > 7) {
                throw new ParseException("it has " + Words.count(fields.length, "field"), 0);
            }
            hourly = fields[unix ? 1 : 2].startsWith("*");
            either = unix && isRestricted(fields[2]) && isRestricted(fields[4]);
            for (String spelling : unix ? fromUnix(fields) : List.of(fromQuartz(fields))) {
                CronExpression expression = new CronExpression(spelling);
                expression.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
                expressions.add(expression);
            }
            if (nextLocal(LocalDateTime.of(2000, 1, 1, 0, 0)) == null) {
                throw new ParseException("there is no such day", 0);
            }
        } catch (ParseException e) {
            throw new Mistake(
                    place,
                    Words.quote(text) + " is not a cron expression: "
                            + String.valueOf(e.getMessage()).replaceFirst("\\.$", "") + ".",
                    "Write minute, hour, day, month and weekday, as in  \"30 2 * * MON-FRI\"");
        }
    }

    private static boolean isRestricted(String days) {
        return !days.startsWith("*") && !days.equals("?");
    }

    /** Quartz takes one day field at a time. */
    private static List<String> fromUnix(String[] fields) throws ParseException {
        String time = "0 " + fields[0] + " " + fields[1] + " ";
        return List.of(
                time + fields[2].replace('?', '*') + " " + fields[3] + " ?",
                time + "? " + fields[3] + " " + weekdays(fields[4].replace('?', '*')));
    }

    /** Sunday is 0 or 7 in Unix, and 1 in Quartz. */
    private static String weekdays(String field) throws ParseException {
        String numbered = field;
        for (int day = 0; day < 7; day++) {
            numbered = numbered.replace(WEEKDAYS.get(day), Integer.toString(day));
        }
        Set<String> days = new LinkedHashSet<>();
        for (String part : numbered.split(",", -1)) {
            Matcher range = WEEKDAY_RANGE.matcher(part);
            if (!range.matches()) {
                throw new ParseException("the weekdays are 0 to 7, or SUN to SAT", 0);
            }
            int first = range.group(1) == null ? 0 : Integer.parseInt(range.group(1));
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            int last = range.group(2) != null
                    ? Integer.parseInt(range.group(2))
                    : range.group(1) == null || step > 1 ? 7 : first;
            for (int day = first; day <= (last < first ? last + 7 : last); day += step) {
                days.add(WEEKDAYS.get(day % 7));
            }
        }
        return String.join(",", days);
    }

    /** Quartz insists on a {@code ?} where other schedulers take a {@code *}. */
    private static String fromQuartz(String[] fields) {
        if (!fields[3].equals("?") && fields[5].equals("*")) {
            fields[5] = "?";
        } else if (fields[3].equals("*") && !fields[5].equals("?")) {
            fields[3] = "?";
        }
        return String.join(" ", fields);
    }

    /**
     * The first time after this one. A time that summer time skips is due as the gap ends. One that comes twice is due the
     * first time, except in an expression for every hour.
     */
    @Nullable
    Instant next(Instant after) {
        Instant from = after;
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            LocalDateTime local = nextLocal(LocalDateTime.ofInstant(from, offset));
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (local != null && change != null && !local.isBefore(change.getDateTimeBefore())) {
                if (change.isGap() && local.isBefore(change.getDateTimeAfter())) {
                    return change.getInstant();
                }
                from = change.getInstant();
                LocalDateTime first = change.getDateTimeAfter();
                if (first.equals(nextLocal(first.minusSeconds(1))) && !isRepeat(first, change.getOffsetAfter())) {
                    return from;
                }
            } else if (local != null && isRepeat(local, offset)) {
                from = local.toInstant(offset);
            } else {
                return local == null ? null : local.toInstant(offset);
            }
        }
    }

    private boolean isRepeat(LocalDateTime local, ZoneOffset offset) {
        ZoneOffsetTransition doubled = rules.getTransition(local);
        return !hourly && doubled != null && offset.equals(doubled.getOffsetAfter());
    }

    private @Nullable LocalDateTime nextLocal(LocalDateTime after) {
        Instant from = after.toInstant(ZoneOffset.UTC);
        while (true) {
            List<Instant> times = new ArrayList<>();
            for (CronExpression expression : expressions) {
                Date time = expression.getNextValidTimeAfter(Date.from(from));
                if (time != null) {
                    times.add(time.toInstant());
                }
            }
            if (times.size() < (either ? 1 : expressions.size())) {
                return null;
            }
            Instant latest = Collections.max(times);
            if (either || latest.equals(Collections.min(times))) {
                return LocalDateTime.ofInstant(Collections.min(times), ZoneOffset.UTC);
            }
            from = latest.minusSeconds(1);
        }
    }
}
