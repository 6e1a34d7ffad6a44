package dev.samovar.database;

import dev.samovar.data.ColumnBuilder;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's dates and times, which may be none at all: {@code 0000-00-00}, {@code 2020-05-00} or {@code 838:59:59}. */
final class MysqlValues {
    /** Without a calendar, the driver would move a time that the machine's zone skips in spring. */
    @SuppressWarnings("JavaUtilDate")
    private static final ThreadLocal<Calendar> UTC = ThreadLocal.withInitial(() -> {
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        calendar.setGregorianChange(new Date(Long.MIN_VALUE));

        return calendar;
    });

    private static final Pattern QUOTED = Pattern.compile("'([-\\d :.]+)'");

    private MysqlValues() {}

    static void read(ResultSet row, int column, SqlType type, ColumnBuilder into) throws SQLException {
        try {
            switch (type.type()) {
                case DATE -> add(row.getObject(column, LocalDate.class), row, column, into);
                case TIMESTAMP -> {
                    Calendar calendar = UTC.get();
                    calendar.setLenient(false);
                    Timestamp moment = row.getTimestamp(column, calendar);
                    if (calendar.isLenient()) {
                        // The driver has made it so, in order to take a day that does not exist for another.
                        throw new Unreadable(row.getString(column));
                    }
                    add(
                            moment == null ? null : LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC),
                            row,
                            column,
                            into);
                }
                case TIME -> {
                    String text = row.getString(column);
                    into.add(text == null ? null : LocalTime.parse(text));
                }
                default -> JdbcValues.read(row, column, type, into);
            }
        } catch (DateTimeException | SQLDataException e) {
            // Not even as text does the driver give a day that does not exist.
            Matcher quoted = QUOTED.matcher(String.valueOf(e.getMessage()));
            throw new Unreadable(quoted.find() ? quoted.group(1) : row.getString(column));
        }
    }

    /** The driver gives null for a date of zeros. */
    private static void add(@Nullable Object value, ResultSet row, int column, ColumnBuilder into) throws SQLException {
        if (value == null && row.getString(column) != null) {
            throw new Unreadable("0000-00-00");
        }
        into.add(value);
    }
}
