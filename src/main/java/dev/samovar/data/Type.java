package dev.samovar.data;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The type of a column or of one value. */
public enum Type {
    /**
     * Cells that nobody declared: text as it was written, whose meaning is inferred where it is needed. Single cells
     * may be marked with another type, as a workbook's are; see {@link TextColumn#typeAt}.
     */
    CELL,
    TEXT,
    INTEGER,
    DECIMAL,
    DOUBLE,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    BINARY;

    private static final Type[] ALL = values();

    public static Type numbered(int ordinal) {
        return ALL[ordinal];
    }

    /** The type that a route names. */
    public static Type named(String name, Place place) {
        List<String> names = new ArrayList<>();
        for (Type type : ALL) {
            if (type != CELL) {
                if (type.name().equalsIgnoreCase(name)) {
                    return type;
                }
                names.add(type.toString());
            }
        }
        String what = "there is no type " + Words.quote(name) + ". The types are " + Words.list(names) + ".";
        throw new Mistake(place, what, Words.didYouMean(name, names));
    }

    /** The type of a value as {@link Column#get} returns it. */
    public static Type ofValue(Object value) {
        if (value instanceof String) {
            return TEXT;
        } else if (value instanceof Long) {
            return INTEGER;
        } else if (value instanceof BigDecimal) {
            return DECIMAL;
        } else if (value instanceof Double) {
            return DOUBLE;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof LocalDate) {
            return DATE;
        } else if (value instanceof LocalTime) {
            return TIME;
        } else if (value instanceof LocalDateTime) {
            return TIMESTAMP;
        } else if (value instanceof Instant) {
            return INSTANT;
        } else if (value instanceof byte[]) {
            return BINARY;
        }
        throw new IllegalArgumentException("not a column value: " + value.getClass());
    }

    public boolean isText() {
        return this == CELL || this == TEXT;
    }

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == DOUBLE;
    }

    /** Whether a value names a day, with or without a time. */
    public boolean hasDate() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }

    /** One value of this type in a sentence, as in "is not an integer". */
    public String noun() {
        return switch (this) {
            case CELL, TEXT -> "text";
            case INTEGER, INSTANT -> "an " + this;
            case DECIMAL, DOUBLE -> "a number";
            case BOOLEAN -> "true or false";
            case DATE, TIME, TIMESTAMP -> "a " + this;
            case BINARY -> "binary data";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
