package dev.samovar.database;

import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Inference;
import dev.samovar.data.Numerals;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.util.EnumSet;
import java.util.Set;

/** What the values of one column are, and so which type would hold them all. Safe for several threads. */
public final class Survey {
    /** Longer text may not fit the usual type for text, or for a key. */
    private static final int LONG_TEXT = 1000;

    private static final int LONG_KEY = 255;
    private static final int MICROSECONDS = 6;

    private final Field field;
    private final Set<Type> types = EnumSet.noneOf(Type.class);
    private Digits digits = Digits.NONE;
    private int longest;
    private int secondDigits = MICROSECONDS;

    /**
     * The most digits that some numbers have.
     *
     * @param whole before the point
     * @param total in any one number
     */
    public record Digits(int whole, int total, int leastScale, int scale) {
        static final Digits NONE = new Digits(0, 0, Integer.MAX_VALUE, SqlType.ANY_SCALE);

        Digits and(Digits other) {
            return new Digits(
                    Math.max(whole, other.whole),
                    Math.max(total, other.total),
                    Math.min(leastScale, other.leastScale),
                    Math.max(scale, other.scale));
        }
    }

    public Survey(Field field) {
        this.field = field;
        if (field.type() != Type.CELL) {
            types.add(field.type());
        }
    }

    public void add(Column column) {
        switch (column.type()) {
            case INTEGER, DOUBLE, BOOLEAN, DATE, BINARY -> {}
            default -> measure(Inference.settle(column, field.notation(), true));
        }
    }

    private void measure(TextColumn values) {
        Set<Type> seen = EnumSet.noneOf(Type.class);
        int whole = 0;
        int total = 0;
        int leastScale = Integer.MAX_VALUE;
        int scale = SqlType.ANY_SCALE;
        int length = 0;
        int fraction = 0;
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            Type type = values.typeAt(row);
            seen.add(type);
            length = Math.max(length, values.length(row));
            if (type == Type.INTEGER || type == Type.DECIMAL) {
                int places = placesOf(values, row);
                int count =
                        values.length(row) - (values.bytes()[values.start(row)] == '-' ? 1 : 0) - (places > 0 ? 1 : 0);
                whole = Math.max(whole, count - places);
                total = Math.max(total, count);
                leastScale = Math.min(leastScale, places);
                scale = Math.max(scale, places);
            } else if (type == Type.TIME || type == Type.TIMESTAMP || type == Type.INSTANT) {
                int places = placesOf(values, row) - (type == Type.INSTANT ? 1 : 0);
                fraction = Math.max(fraction, places > MICROSECONDS ? significant(values, row, places) : 0);
            }
        }
        synchronized (this) {
            types.addAll(seen);
            digits = digits.and(new Digits(whole, total, leastScale, scale));
            longest = Math.max(longest, length);
            secondDigits = Math.max(secondDigits, fraction);
        }
    }

    private static int placesOf(TextColumn values, int row) {
        int end = values.start(row) + values.length(row);
        int point = Bytes.indexOf(values.bytes(), values.start(row), end, '.');
        return point < 0 ? 0 : end - point - 1;
    }

    private static int significant(TextColumn values, int row, int places) {
        String text = values.string(row);
        int point = text.indexOf('.');
        int count = places;
        while (count > 0 && text.charAt(point + count) == '0') {
            count--;
        }
        return count;
    }

    /** A type for the values so far, with room for later ones. */
    public synchronized SqlType type(Dialect dialect, boolean key) {
        Type type = common();
        return switch (type) {
            case DECIMAL -> dialect.decimalFor(digits);
            case TIME, TIMESTAMP, INSTANT -> new SqlType(type, 0, secondDigits, "");
            case TEXT -> new SqlType(type, longest > (key ? LONG_KEY : LONG_TEXT) ? Integer.MAX_VALUE : 0, 0, "");
            default -> SqlType.of(type);
        };
    }

    private Type common() {
        if (types.size() == 1) {
            // A blob among cells has become its hexadecimal text.
            return field.type() == Type.CELL && types.contains(Type.BINARY)
                    ? Type.TEXT
                    : types.iterator().next();
        } else if (types.equals(EnumSet.of(Type.INTEGER, Type.DECIMAL))) {
            return Type.DECIMAL;
        } else if (types.equals(EnumSet.of(Type.DATE, Type.TIMESTAMP))) {
            return Type.TIMESTAMP;
        }
        boolean numbers = types.contains(Type.DOUBLE) && types.stream().allMatch(Type::isNumber);
        return numbers && digits.total() <= Numerals.INFERRED_DIGITS ? Type.DOUBLE : Type.TEXT;
    }
}
