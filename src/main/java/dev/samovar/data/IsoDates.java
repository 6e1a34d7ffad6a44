package dev.samovar.data;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads and writes {@code yyyy-MM-dd} and {@code HH:mm:ss} as bytes. */
public final class IsoDates {
    /** What the readers return for anything else, and for a day or time that does not exist. */
    public static final long NONE = Long.MIN_VALUE;

    public static final int SECONDS_PER_DAY = 86_400;
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final int DATE_LENGTH = 10;
    public static final int TIMESTAMP_LENGTH = 19;

    private IsoDates() {}

    /** The days since 1970 of the ten bytes at {@code start}. */
    public static long readDate(byte[] bytes, int start) {
        if (bytes[start + 4] != '-' || bytes[start + 7] != '-') {
            return NONE;
        }
        int year = (int) Numerals.digits(bytes, start, 4);
        int month = twoDigits(bytes, start + 5);
        int day = twoDigits(bytes, start + 8);
        if (year < 1 || month < 1 || month > 12 || day < 1) {
            return NONE;
        }
        if (day > 28 && day > Month.of(month).length(Year.isLeap(year))) {
            return NONE;
        }
        return LocalDate.of(year, month, day).toEpochDay();
    }

    /** The seconds since 1970 of the 19 bytes at {@code start}; a space or a {@code T} comes before the time. */
    public static long readTimestamp(byte[] bytes, int start) {
        long day = readDate(bytes, start);
        byte between = bytes[start + DATE_LENGTH];
        if (day == NONE || (between != ' ' && between != 'T') || bytes[start + 13] != ':' || bytes[start + 16] != ':') {
            return NONE;
        }
        int hour = twoDigits(bytes, start + 11);
        int minute = twoDigits(bytes, start + 14);
        int second = twoDigits(bytes, start + 17);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return NONE;
        }
        return day * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    }

    private static int twoDigits(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }

    public static void writeDate(long epochDay, ByteBuilder out) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear();
        if (year < 0 || year > 9999) {
            out.add(date.toString());
            return;
        }
        byte[] bytes = out.reserve(DATE_LENGTH);
        int at = out.size();
        writeTwoDigits(year / 100, bytes, at);
        writeTwoDigits(year % 100, bytes, at + 2);
        bytes[at + 4] = '-';
        writeTwoDigits(date.getMonthValue(), bytes, at + 5);
        bytes[at + 7] = '-';
        writeTwoDigits(date.getDayOfMonth(), bytes, at + 8);
        out.setSize(at + DATE_LENGTH);
    }

    /** Writes a fraction only if there is one, in three, six or nine digits. */
    public static void writeTime(int secondOfDay, int nanos, ByteBuilder out) {
        byte[] bytes = out.reserve(18);
        int at = out.size();
        writeTwoDigits(secondOfDay / 3600, bytes, at);
        bytes[at + 2] = ':';
        writeTwoDigits(secondOfDay / 60 % 60, bytes, at + 3);
        bytes[at + 5] = ':';
        writeTwoDigits(secondOfDay % 60, bytes, at + 6);
        if (nanos == 0) {
            out.setSize(at + 8);
            return;
        }
        bytes[at + 8] = '.';
        for (int place = 9, rest = nanos; place > 0; place--, rest /= 10) {
            bytes[at + 8 + place] = (byte) ('0' + rest % 10);
        }
        out.setSize(at + 9 + (nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : 9));
    }

    public static void writeTwoDigits(int value, byte[] bytes, int at) {
        bytes[at] = (byte) ('0' + value / 10);
        bytes[at + 1] = (byte) ('0' + value % 10);
    }
}
