package dev.samovar.script;

import dev.samovar.problem.Words;
import java.text.ParseException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Undefined;

/** The arguments of one call of a built-in function. */
record Call(@Nullable Object[] arguments, JsValues values) {
    /** A built-in function. Its result is a value of JavaScript's or of a column, or a list of them. */
    @FunctionalInterface
    interface Body {
        @Nullable
        Object apply(Call call) throws ParseException;
    }

    int count() {
        return arguments.length;
    }

    @Nullable
    Object get(int index) {
        if (index >= arguments.length) {
            throw new IllegalArgumentException("it needs " + Words.count(index + 1, "argument"));
        }
        return arguments[index] instanceof KettleValue field ? field.value() : arguments[index];
    }

    boolean isAbsent(int index) {
        return get(index) == null || Undefined.isUndefined(get(index));
    }

    String text(int index) {
        return Context.toString(get(index));
    }

    double number(int index) {
        return Context.toNumber(get(index));
    }

    int integer(int index) {
        return (int) Math.round(number(index));
    }

    boolean isDate(int index) {
        Object value = get(index);
        return value != null && JsValues.plain(value) instanceof Instant;
    }

    ZonedDateTime date(int index) {
        Object value = get(index);
        if (value != null && JsValues.plain(value) instanceof Instant instant) {
            return instant.atZone(values.zone());
        }
        throw new IllegalArgumentException(Words.quote(text(index)) + " is not a date");
    }

    Locale locale(int index) {
        return index < count() ? Locale.forLanguageTag(text(index).replace('_', '-')) : Locale.US;
    }
}
