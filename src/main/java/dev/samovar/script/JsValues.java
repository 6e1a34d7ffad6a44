package dev.samovar.script;

import dev.samovar.data.BadValue;
import dev.samovar.data.Notation;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.Wrapper;

/** Turns the values of columns into those of one script, and back. */
final class JsValues {
    private static final int EXACT_DIGITS = 15;
    private static final long LARGEST_EXACT = 1L << 53;

    private final Scriptable scope;
    private final ZoneId zone;
    private final boolean kettle;

    JsValues(Scriptable scope, ZoneId zone, boolean kettle) {
        this.scope = scope;
        this.zone = zone;
        this.kettle = kettle;
    }

    ZoneId zone() {
        return zone;
    }

    @Nullable
    Object toJs(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof CharSequence || value instanceof Scriptable) {
            return value;
        } else if (value instanceof Number number) {
            return kettle || isExact(number) ? (Object) number.doubleValue() : Values.text(value);
        } else if (value instanceof ZonedDateTime moment) {
            return date(moment.toInstant());
        } else if (value instanceof byte[] bytes) {
            return array(IntStream.range(0, bytes.length)
                    .mapToObj(i -> bytes[i] & 0xff)
                    .toList());
        } else if (value instanceof List<?> items) {
            return array(items);
        } else if (value instanceof Undefined) {
            return value;
        }
        return value instanceof LocalTime
                ? Values.text(value)
                : date((Instant) Values.convert(value, Type.INSTANT, Notation.UNPROVEN, zone));
    }

    private static boolean isExact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().precision() <= EXACT_DIGITS;
        }
        return !(number instanceof Long whole) || (whole >= -LARGEST_EXACT && whole <= LARGEST_EXACT);
    }

    private Scriptable date(Instant instant) {
        return Context.getCurrentContext().newObject(scope, "Date", new Object[] {(double) instant.toEpochMilli()});
    }

    private Scriptable array(List<?> items) {
        return Context.getCurrentContext()
                .newArray(scope, items.stream().map(this::toJs).toArray());
    }

    /** A script's value as a column of this type holds it, or throws {@link BadValue}. */
    @Nullable
    Object fromJs(@Nullable Object given, Type type) {
        Object value = given instanceof KettleValue field ? field.value() : given;
        if (value == null || value.equals(Scriptable.NOT_FOUND)) {
            return null;
        } else if (Undefined.isUndefined(value)) {
            return kettle && type.isText() ? "undefined" : null;
        } else if (type.isText()) {
            return kettle ? Context.toString(value) : text(value);
        } else if (type == Type.BINARY && value instanceof List<?> items) {
            ByteBuffer bytes = ByteBuffer.allocate(items.size());
            items.forEach(item -> bytes.put((byte) ScriptRuntime.toInt32(item)));
            return bytes.array();
        }
        Object plain = plain(value);
        if (kettle && plain instanceof Double number && type != Type.DOUBLE && type != Type.DECIMAL) {
            plain = type.hasDate() ? Instant.ofEpochMilli(number.longValue()) : (Object) number.longValue();
        }
        return Values.convert(plain, type, Notation.UNPROVEN, zone);
    }

    private String text(Object value) {
        Object plain = plain(value);
        if (plain instanceof Instant instant) {
            return Values.text(LocalDateTime.ofInstant(instant, zone));
        }
        boolean structure = value instanceof Map || value instanceof List;
        return Context.toString(
                structure ? NativeJSON.stringify(Context.getCurrentContext(), scope, value, null, null) : value);
    }

    /** A value as a text, double, boolean, instant or bytes. */
    @SuppressWarnings("JavaUtilDate") // A script that may use Java makes them.
    static Object plain(Object given) {
        Object value = given instanceof Wrapper wrapper ? wrapper.unwrap() : given;
        String kind = value instanceof Scriptable object ? object.getClassName() : "";
        if (value instanceof Date date) {
            return Instant.ofEpochMilli(date.getTime());
        } else if (kind.equals("Date")) {
            double millis = Context.toNumber(value);
            if (Double.isNaN(millis)) {
                throw new BadValue("the date is invalid");
            }
            return Instant.ofEpochMilli((long) millis);
        } else if (value instanceof BigDecimal || value instanceof BigInteger || value instanceof Long) {
            return value.toString();
        } else if (value instanceof Number || kind.equals("Number")) {
            return Context.toNumber(value);
        } else if (value instanceof Boolean || kind.equals("Boolean")) {
            return Boolean.valueOf(Context.toString(value));
        }
        return value instanceof byte[] ? value : Context.toString(value);
    }
}
