package dev.samovar.format.excel;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.IsoDates;
import dev.samovar.data.Numerals;
import dev.samovar.data.Type;
import dev.samovar.format.excel.NumberShape.Meaning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the number that a cell stores into the number, date or time that it means. Each method finds the stored text at
 * the end of a builder, from {@code start} on, puts Samovar's spelling in its place, and returns its type.
 *
 * @param from1904 whether the workbook counts its days from 1904
 */
record CellNumbers(boolean from1904) {
    private static final MathContext SHOWN_DIGITS = new MathContext(Numerals.INFERRED_DIGITS);
    private static final Pattern WHOLE = Pattern.compile("-?[1-9]\\d*");
    private static final int LONGEST = 400;
    private static final long FIRST_DAY = -693_593;
    private static final long LAST_DAY = 2_958_465;

    Type respell(ByteBuilder out, int start, NumberShape shape) {
        long plain = Numerals.read(out.array(), start, out.size() - start);
        if (shape.meaning() != Meaning.NUMBER) {
            double serial = plain != Numerals.NONE
                    ? (double) Numerals.unscaledOf(plain) / Numerals.powerOfTen(Numerals.scaleOf(plain))
                    : parseDouble(textOf(out, start));
            Type moment = moment(serial, shape.meaning(), out, start);
            if (moment != null) {
                return moment;
            }
        }
        Type type = plain != Numerals.NONE && Numerals.isLossless(plain, out.array(), start, out.size() - start)
                ? withoutTrailingZeros(plain, out, start)
                : rounded(out, start);
        if (out.size() - start < shape.digits() && type == Type.INTEGER && out.array()[start] != '-') {
            String digits = textOf(out, start);
            replace(out, start, "0".repeat(shape.digits() - digits.length()) + digits);
            return Type.TEXT;
        }
        return type;
    }

    private static Type withoutTrailingZeros(long plain, ByteBuilder out, int start) {
        if (Numerals.unscaledOf(plain) == 0) {
            out.setSize(start);
            out.add('0');
            return Type.INTEGER;
        }
        if (Numerals.scaleOf(plain) == 0) {
            return Type.INTEGER;
        }
        int end = out.size();
        while (out.array()[end - 1] == '0') {
            end--;
        }
        boolean whole = out.array()[end - 1] == '.';
        out.setSize(whole ? end - 1 : end);
        return whole ? Type.INTEGER : Type.DECIMAL;
    }

    /** Digits past the 15th are binary noise, except in a whole number that a program has spelt out: that is an ID. */
    private static Type rounded(ByteBuilder out, int start) {
        String text = textOf(out, start);
        BigDecimal number;
        try {
            number = text.length() > LONGEST ? null : new BigDecimal(text);
        } catch (NumberFormatException notANumber) {
            number = null;
        }
        if (number == null || Math.abs((long) number.scale()) > LONGEST) {
            return Type.TEXT;
        }
        if (number.scale() != 0 || !WHOLE.matcher(text).matches()) {
            number = number.round(SHOWN_DIGITS).stripTrailingZeros();
        }
        replace(out, start, number.toPlainString());
        boolean integer = number.scale() <= 0 && number.precision() - number.scale() <= DecimalColumn.SMALL_DIGITS;
        return integer ? Type.INTEGER : Type.DECIMAL;
    }

    private static double parseDouble(String text) {
        try {
            return NumberInput.parseDouble(text, true);
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Null, and nothing is changed, if the number is no day of the years 1 to 9999. */
    private @Nullable Type moment(double serial, Meaning meaning, ByteBuilder out, int start) {
        if (!(serial >= FIRST_DAY && serial < LAST_DAY + 1 - (from1904 ? Serials.DAYS_TO_1904 : 0))) {
            return null;
        }
        out.setSize(start);
        long millis = Math.round(serial * Serials.MILLIS_PER_DAY);
        long day = Math.floorDiv(millis, Serials.MILLIS_PER_DAY);
        boolean timeFormat = meaning == Meaning.TIME || meaning == Meaning.DURATION;
        if (day == 0 && (timeFormat || !from1904)) {
            writeTime(millis, out);
            return Type.TIME;
        }
        if (meaning == Meaning.DURATION || (timeFormat && day <= 1)) {
            writeDuration(millis, out);
            return Type.TEXT;
        }
        if (!from1904 && day == Serials.FIRST_SOUND_DAY - 1) {
            out.add("1900-02-29");
            return Type.TEXT;
        }
        long shift = from1904 ? Serials.DAYS_TO_1904 : day > 0 && day < Serials.FIRST_SOUND_DAY ? 1 : 0;
        return write(day + shift - Serials.DAY_OF_1970, Math.floorMod(millis, Serials.MILLIS_PER_DAY), meaning, out);
    }

    /** A time of day that the format hides is kept. */
    private static Type write(long epochDay, long millisOfDay, Meaning meaning, ByteBuilder out) {
        IsoDates.writeDate(epochDay, out);
        if (millisOfDay == 0 && meaning == Meaning.DATE) {
            return Type.DATE;
        }
        writeTime(millisOfDay, out.add(' '));
        return Type.TIMESTAMP;
    }

    private static void writeTime(long millisOfDay, ByteBuilder out) {
        IsoDates.writeTime((int) (millisOfDay / 1000), (int) (millisOfDay % 1000) * 1_000_000, out);
    }

    private static void writeDuration(long millis, ByteBuilder out) {
        ByteBuilder minutes = new ByteBuilder(0);
        writeTime(Math.abs(millis) % 3_600_000, minutes);
        out.add((millis < 0 ? "-" : "")
                + Math.abs(millis) / 3_600_000
                + minutes.toString().substring(2));
    }

    /** For a cell that stores its date or time as ISO 8601 text, as strict workbooks do. */
    static Type respellIso(ByteBuilder out, int start, NumberShape shape) {
        String text = textOf(out, start);
        out.setSize(start);
        try {
            if (text.indexOf('-') != 4) {
                writeTime(millisOf(LocalTime.parse(text.replace("T", ""), DateTimeFormatter.ISO_TIME)), out);
                return Type.TIME;
            }
            LocalDateTime moment = text.contains("T")
                    ? LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME)
                    : LocalDate.parse(text, DateTimeFormatter.ISO_DATE).atStartOfDay();
            if (shape.meaning() == Meaning.TIME && moment.getYear() < 1900) {
                writeTime(millisOf(moment.toLocalTime()), out);
                return Type.TIME;
            }
            moment = moment.plusNanos(500_000);
            Meaning meaning = shape.meaning() == Meaning.NUMBER ? Meaning.DATE : shape.meaning();
            return write(
                    moment.toLocalDate().toEpochDay(), moment.toLocalTime().toNanoOfDay() / 1_000_000, meaning, out);
        } catch (DateTimeException notIso) {
            out.add(text);
            return Type.TEXT;
        }
    }

    static Type respellBoolean(ByteBuilder out, int start) {
        boolean truth = out.array()[start] == '1' || (out.array()[start] | ' ') == 't';
        replace(out, start, Boolean.toString(truth));
        return Type.BOOLEAN;
    }

    private static long millisOf(LocalTime time) {
        return time.plusNanos(500_000).toNanoOfDay() / 1_000_000;
    }

    private static String textOf(ByteBuilder out, int start) {
        return new String(out.array(), start, out.size() - start, StandardCharsets.UTF_8).strip();
    }

    private static void replace(ByteBuilder out, int start, String text) {
        out.setSize(start);
        out.add(text);
    }
}
