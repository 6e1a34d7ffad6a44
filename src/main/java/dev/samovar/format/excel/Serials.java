package dev.samovar.format.excel;

import dev.samovar.data.IsoDates;
import dev.samovar.data.Type;

/** Excel's numbers for dates and times: days since 1900 or 1904, with the time of day as a fraction. */
final class Serials {
    /** The length of {@code HH:mm:ss}. */
    static final int TIME_LENGTH = 8;

    /** The length of a fraction of a second that Excel keeps, with its point. */
    static final int FRACTION_LENGTH = 4;

    /** 1 March 1900. Excel counts a 29 February before it, so programs disagree on earlier days. */
    static final int FIRST_SOUND_DAY = 61;

    static final int DAY_OF_1970 = 25_569;
    static final int DAYS_TO_1904 = 1462;
    static final long MILLIS_PER_DAY = 86_400_000;

    private Serials() {}

    /** The number of the day that is spelt {@code yyyy-MM-dd} here, or a negative one if there is none. */
    static long day(byte[] bytes, int start) {
        long epochDay = IsoDates.readDate(bytes, start);
        return epochDay == IsoDates.NONE ? -1 : epochDay + DAY_OF_1970;
    }

    /** The number for a date, time or timestamp as Samovar spells it, with no more than milliseconds. */
    static double of(Type type, byte[] bytes, int start, int length) {
        if (type == Type.DATE) {
            return (double) day(bytes, start);
        }
        int time = type == Type.TIME ? start : start + IsoDates.DATE_LENGTH + 1;
        long seconds = number(bytes, time, 2) * 3600L + number(bytes, time + 3, 2) * 60L + number(bytes, time + 6, 2);
        long millis = seconds * 1000 + (start + length > time + TIME_LENGTH ? number(bytes, time + 9, 3) : 0);
        return (double) ((type == Type.TIME ? 0 : day(bytes, start)) * MILLIS_PER_DAY + millis) / MILLIS_PER_DAY;
    }

    private static int number(byte[] bytes, int start, int digits) {
        int number = 0;
        for (int at = start; at < start + digits; at++) {
            number = number * 10 + bytes[at] - '0';
        }
        return number;
    }
}
