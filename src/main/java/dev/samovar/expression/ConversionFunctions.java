package dev.samovar.expression;

import dev.samovar.data.Type;
import dev.samovar.problem.Place;

/** Functions that read text as numbers and dates, and write those as text. */
final class ConversionFunctions {
    private static final int MOST_PLACES = 30;

    private ConversionFunctions() {}

    @Usage(
            takes = "value as type",
            does =
                    "The value in another type. A date drops the time of day, and `decimal(10, 2)` rounds to two places; nothing else is cut or rounded. Also written `value::type`.",
            example = "cast('007' as integer)",
            gives = "7")
    static Expression cast(Arguments call) {
        return Casts.cast(call.any(0), call);
    }

    @Usage(
            takes = "value as type",
            does = "The same, but null where the value is not of that type.",
            example = "try_cast('n/a' as decimal)",
            gives = "null")
    static Expression tryCast(Arguments call) {
        return Once.with(call.any(0), value -> Choice.firstSound(Casts.cast(value, call), Literal.NULL, call.scope()));
    }

    @Usage(
            takes = "text[, pattern, …]",
            does =
                    "The decimal that the text spells, with the places that are written; in the first pattern that fits, if any are given.",
            example = "to_number('¥1,234.50', '¥#,##0.00')",
            gives = "1234.50")
    static Expression toNumber(Arguments call) {
        return Once.with(call.any(0), value -> read(value, Type.DECIMAL, call));
    }

    @Usage(
            takes = "text[, pattern, …]",
            does = "The date, read in the first pattern that fits, or without one in any usual spelling.",
            example = "parse_date('05.03.2021', 'dd/MM/yyyy', 'dd.MM.yyyy')",
            gives = "2021-03-05")
    static Expression parseDate(Arguments call) {
        return Once.with(call.any(0), value -> read(value, Type.DATE, call));
    }

    @Usage(
            takes = "text[, pattern, …]",
            does = "The same for a timestamp. One with an offset is moved to the project's zone.",
            example = "parse_timestamp('20210305 0930', 'yyyyMMdd HHmm')",
            gives = "2021-03-05 09:30:00")
    static Expression parseTimestamp(Arguments call) {
        return Once.with(call.any(0), value -> read(value, Type.TIMESTAMP, call));
    }

    @Usage(
            takes = "text[, pattern, …]",
            does = "The same for a time of day.",
            example = "parse_time('9:30 PM', 'h:mm a')",
            gives = "21:30:00")
    static Expression parseTime(Arguments call) {
        return Once.with(call.any(0), value -> read(value, Type.TIME, call));
    }

    @Usage(
            takes = "text[, pattern, …]",
            does = "Whether `to_number` can read it; false for null.",
            example = "is_number('12x')",
            gives = "false")
    static Expression isNumber(Arguments call) {
        return isReadable(Type.DECIMAL, call);
    }

    @Usage(
            takes = "text[, pattern, …]",
            does = "Whether `parse_date` can read it; false for null.",
            example = "is_date('2021-02-30')",
            gives = "false")
    static Expression isDate(Arguments call) {
        return isReadable(Type.DATE, call);
    }

    private static Expression isReadable(Type type, Arguments call) {
        return Once.with(
                call.any(0),
                value -> Logic.not(
                        Logic.isNull(Choice.firstSound(read(value, type, call), Literal.NULL, call.scope()))));
    }

    private static Expression read(Expression value, Type type, Arguments call) {
        if (!call.has(1)) {
            boolean digitsOfDate = value.type().isNumber() && type.hasDate();
            return Casts.cast(digitsOfDate ? call.scope().convert(value, Type.TEXT) : value, type, call.scope());
        }
        int last = call.terms().size() - 1;
        Expression read = Casts.parse(value, type, pattern(call, last, !type.isNumber()), call.zone());
        for (int position = last - 1; position > 0; position--) {
            Expression earlier = Casts.parse(value, type, pattern(call, position, !type.isNumber()), call.zone());
            read = Choice.firstSound(earlier, read, call.scope());
        }
        return read;
    }

    private static TextFormat pattern(Arguments call, int position, boolean forDates) {
        String pattern = call.constant(position, "the pattern");
        return forDates ? new DatePattern(pattern, Place.NOWHERE) : new NumberPattern(pattern, Place.NOWHERE);
    }

    @Usage(
            takes = "date, pattern",
            does = "A date, time or timestamp as text.",
            example = "format_date('2021-03-05', 'yyyy年M月d日')",
            gives = "2021年3月5日")
    static Expression formatDate(Arguments call) {
        Expression value = call.any(0);
        DatePattern pattern = (DatePattern) pattern(call, 1, true);
        if (value.type().isNumber() || value.type() == Type.BOOLEAN || value.type() == Type.BINARY) {
            value = call.scope().convert(value, Type.TIMESTAMP);
        }
        return Casts.format(
                pattern.showsZone() ? Converted.exactInstant(value, call.zone()) : value, pattern, call.zone());
    }

    @Usage(
            takes = "number, pattern[, rounding]",
            does =
                    "A number as text, rounded half up, or as `half_even`, `half_down`, `up`, `down`, `ceiling` or `floor` says. A count in place of the pattern gives so many places, and thousands marks.",
            example = "format_number(1234.5, '#,##0.00')",
            gives = "1,234.50")
    static Expression formatNumber(Arguments call) {
        TextFormat format;
        if (call.any(1) instanceof Literal literal && literal.value() instanceof Long places) {
            if (places < 0 || places > MOST_PLACES) {
                throw call.mistake("the places must be from 0 to " + MOST_PLACES, "");
            }
            format = new NumberPattern(places == 0 ? "#,##0" : "#,##0." + "0".repeat(places.intValue()), Place.NOWHERE);
        } else {
            format = pattern(call, 1, false);
        }
        return call.has(2)
                ? Casts.format(
                        call.number(0),
                        new NumberPattern(format.pattern(), NumberFunctions.rounding(call, 2), Place.NOWHERE),
                        call.zone())
                : Casts.format(call.as(0, Type.DECIMAL), format, call.zone());
    }
}
