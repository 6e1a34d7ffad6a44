package dev.samovar.database.incremental;

import dev.samovar.data.BadValue;
import dev.samovar.data.Column;
import dev.samovar.data.IsoDates;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.Notation;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/** Puts the values of a cursor on one line of whole numbers: ids as they are, and times as microseconds since 1970. */
enum Scale {
    ID,
    /** Dates and timestamps, counted on the wall clock. */
    WALL_CLOCK,
    INSTANT,
    /** ISO text: counted in UTC where it has an offset, and else on the wall clock. */
    TEXT;

    /** The position of a null, and of any value that is not on the scale. */
    static final long NOWHERE = Long.MIN_VALUE;

    static final long SECOND = 1_000_000;
    static final long DAY = IsoDates.SECONDS_PER_DAY * SECOND;

    /** Later times, such as PostgreSQL's {@code infinity}, all count as this one. */
    private static final long LAST_SECOND = Long.MAX_VALUE / SECOND - 1;

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
    private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T].*)?");

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    long[] positionsOf(Column cursor) {
        long[] positions = new long[cursor.size()];
        for (int row = 0; row < positions.length; row++) {
            positions[row] = cursor.isNull(row) ? NOWHERE : positionOf(cursor, row);
        }
        return positions;
    }

    private long positionOf(Column cursor, int row) {
        if (this == ID) {
            return cursor instanceof LongColumn ids ? ids.value(row) : idOf(String.valueOf(cursor.text(row)));
        }
        if (cursor instanceof MomentColumn moments) {
            return micros(moments.seconds(row), moments.nanos(row));
        }
        if (cursor instanceof LongColumn days && days.type() == Type.DATE) {
            return micros(days.value(row) * IsoDates.SECONDS_PER_DAY, 0);
        }
        if (!(cursor instanceof TextColumn text)) {
            return NOWHERE;
        }
        long plain = text.length(row) == IsoDates.TIMESTAMP_LENGTH
                ? IsoDates.readTimestamp(text.bytes(), text.start(row))
                : IsoDates.NONE;
        if (plain != IsoDates.NONE) {
            return micros(plain, 0);
        }
        // The database compares the text, so only spellings that sort by time have a position.
        String spelling = text.string(row);
        return ISO.matcher(spelling).matches() ? parse(spelling, ZoneOffset.UTC) : NOWHERE;
    }

    /** The position of a watermark as it is written, or {@link #NOWHERE}. */
    long parse(String text, ZoneId zone) {
        if (this == ID) {
            return idOf(text);
        }
        try {
            Type type = this == INSTANT ? Type.INSTANT : Type.TIMESTAMP;
            Object time = Values.convert(text, type, Notation.UNPROVEN, this == TEXT ? ZoneOffset.UTC : zone);
            return time instanceof Instant instant ? positionOf(instant) : positionOf((LocalDateTime) time);
        } catch (BadValue notATime) {
            return NOWHERE;
        }
    }

    private static long idOf(String text) {
        if (!isNumber(text)) {
            return NOWHERE;
        }
        BigDecimal whole = new BigDecimal(text).setScale(0, RoundingMode.FLOOR);
        return whole.toBigInteger().bitLength() < Long.SIZE ? whole.longValue() : NOWHERE;
    }

    static long positionOf(Instant instant) {
        return micros(instant.getEpochSecond(), instant.getNano());
    }

    static long positionOf(LocalDateTime time) {
        return positionOf(time.toInstant(ZoneOffset.UTC));
    }

    private static long micros(long seconds, int nanos) {
        return Math.max(-LAST_SECOND, Math.min(seconds, LAST_SECOND)) * SECOND + nanos / 1000;
    }

    /** The value at a position, of a class that {@link Column#get} returns. */
    Object valueAt(long position) {
        if (this == ID) {
            return position;
        }
        Instant instant = Instant.EPOCH.plus(position, ChronoUnit.MICROS);
        return this == INSTANT ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }

    String spell(long position) {
        return Values.text(valueAt(position));
    }

    /** Where the overlap behind a watermark begins. */
    long behind(long watermark, long overlap) {
        long first = this == ID ? NOWHERE + 1 : positionOf(LocalDateTime.of(1, 1, 3, 0, 0));
        long start = watermark < first + overlap ? first : watermark - overlap;
        // A cursor of dates puts a row that commits just after midnight a whole day behind.
        return this != ID && watermark % DAY == 0 ? Math.floorDiv(start, DAY) * DAY : start;
    }
}
