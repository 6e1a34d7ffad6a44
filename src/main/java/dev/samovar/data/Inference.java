package dev.samovar.data;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Decides what undeclared cells are, for targets whose values have types. Nothing is inferred that would be lost. */
public final class Inference {
    private static final int SHORTEST_DATE = 8;
    private static final int LONGEST_SPELLING = 40;

    private Inference() {}

    /**
     * The values of any column as text, where {@link TextColumn#typeAt} is never {@link Type#CELL} but for nulls, and
     * each value is spelt as Samovar writes its type.
     *
     * @param dates whether dates are inferred; a target that has no type for them keeps them as they were written
     */
    public static TextColumn settle(Column column, Notation notation, boolean dates) {
        TextColumn text = column.asText();
        if (column.type() != Type.CELL) {
            return text;
        }
        long[] spans = new long[text.size()];
        for (int row = 0; row < spans.length; row++) {
            Type type = evidentType(text, row, notation, dates);
            if (type == null) {
                return respell(text, notation, dates);
            }
            spans[row] = TextColumn.span(text.start(row), text.length(row), type);
        }
        return new TextColumn(Type.CELL, text.bytes(), spans);
    }

    /** The type of a cell that can stay as it is spelt, or null if it needs a closer look. */
    private static @Nullable Type evidentType(TextColumn text, int row, Notation notation, boolean dates) {
        int length = text.length(row);
        if (length == 0 || text.typeAt(row) != Type.CELL) {
            return text.typeAt(row);
        }
        byte[] bytes = text.bytes();
        int start = text.start(row);
        if (length > LONGEST_SPELLING || (bytes[start] != '-' && !isDigit(bytes[start]))) {
            return Type.TEXT;
        }
        long number = Numerals.read(bytes, start, length);
        if (number != Numerals.NONE) {
            if (!Numerals.isLossless(number, bytes, start, length)) {
                return Type.TEXT;
            }
            if (Numerals.mightBeThousands(number) && !notation.pointIsDecimal()) {
                return null;
            }
            return Numerals.scaleOf(number) == 0 ? Type.INTEGER : Type.DECIMAL;
        }
        if (length == IsoDates.DATE_LENGTH && IsoDates.readDate(bytes, start) != IsoDates.NONE) {
            return dates ? Type.DATE : Type.TEXT;
        }
        if (length == IsoDates.TIMESTAMP_LENGTH
                && bytes[start + IsoDates.DATE_LENGTH] == ' '
                && IsoDates.readTimestamp(bytes, start) != IsoDates.NONE) {
            return dates ? Type.TIMESTAMP : Type.TEXT;
        }
        return mayBeMarkedNumber(bytes, start, length) || (dates && mayBeDate(bytes, start, length)) ? null : Type.TEXT;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** Digits with a comma or point among them; {@code 00,5} and {@code 1,5e3} would lose their spelling. */
    private static boolean mayBeMarkedNumber(byte[] bytes, int start, int length) {
        int first = bytes[start] == '-' ? start + 1 : start;
        boolean marked = false;
        for (int at = first; at < start + length; at++) {
            byte character = bytes[at];
            if (character == ',' || character == '.') {
                marked = true;
            } else if (character > '9') {
                return false;
            }
        }
        return marked
                && isDigit(bytes[first])
                && isDigit(bytes[start + length - 1])
                && !(bytes[first] == '0' && isDigit(bytes[first + 1]));
    }

    /** A run of eight digits may be a date where one is needed, but is not inferred to be one. */
    private static boolean mayBeDate(byte[] bytes, int start, int length) {
        int digits = 0;
        while (digits < length && isDigit(bytes[start + digits])) {
            digits++;
        }
        return length >= SHORTEST_DATE && (digits == 1 || digits == 2 || digits == 4);
    }

    private static TextColumn respell(TextColumn text, Notation notation, boolean dates) {
        TextBuilder settled = new TextBuilder(Type.CELL, text.size());
        for (int row = 0; row < text.size(); row++) {
            Type type = evidentType(text, row, notation, dates);
            if (type == null) {
                settled.add(valueOf(text, row, notation, dates));
            } else {
                text.write(row, settled.bytes());
                settled.endValue(type);
            }
        }
        return settled.build();
    }

    private static Object valueOf(TextColumn text, int row, Notation notation, boolean dates) {
        String written = text.string(row);
        try {
            if (NumberSpellings.evidence(written) == null) {
                Temporal date = dates ? DateSpellings.read(written, notation) : null;
                return date == null || date instanceof OffsetDateTime ? written : date;
            }
            if (!mayBeMarkedNumber(text.bytes(), text.start(row), text.length(row)) || !notation.holdsNumbers()) {
                return written;
            }
            BigDecimal number = NumberSpellings.read(written, notation);
            if (Math.max(number.precision(), number.scale() + 1) > Numerals.INFERRED_DIGITS) {
                return written;
            }
            return number.scale() == 0 ? (Object) number.longValueExact() : number;
        } catch (BadValue unproven) {
            return written;
        }
    }
}
