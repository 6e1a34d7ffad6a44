package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.DateSpellings;
import dev.samovar.data.IsoDates;
import dev.samovar.data.Notation;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.problem.Place;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Conversions that a route asks for by name. Unlike those that happen by the way, they may drop a date or a time of day. */
final class Casts {
    private static final Map<String, String> SQL_NAMES = Map.ofEntries(
            Map.entry("varchar", "text"),
            Map.entry("varchar2", "text"),
            Map.entry("char", "text"),
            Map.entry("string", "text"),
            Map.entry("int", "integer"),
            Map.entry("bigint", "integer"),
            Map.entry("smallint", "integer"),
            Map.entry("numeric", "decimal"),
            Map.entry("number", "decimal"),
            Map.entry("float", "double"),
            Map.entry("real", "double"),
            Map.entry("bool", "boolean"),
            Map.entry("datetime", "timestamp"));

    private Casts() {}

    /** Casts a value to the type that the second argument names, such as {@code date} or {@code decimal(10, 2)}. */
    static Expression cast(Expression value, Arguments call) {
        Term written = call.terms().get(1);
        String name = written instanceof Term.Call sized
                ? sized.name()
                : call.quoting(1).constant(1, "the type");
        Type type = Type.named(SQL_NAMES.getOrDefault(name.toLowerCase(Locale.ROOT), name), Place.NOWHERE);
        Expression cast = cast(value, type, call.scope());
        if (type == Type.DECIMAL && written instanceof Term.Call sized) {
            Expression places = new Arguments(name, sized.arguments(), call.scope()).integer(1, 0);
            return NumberFunctions.rounded(cast, places, RoundingMode.HALF_UP);
        }
        return cast;
    }

    static Expression cast(Expression value, Type to, Scope scope) {
        Type from = value.type();
        if (to == Type.DATE && from != Type.DATE && (from.hasDate() || from.isText())) {
            return RowWise.primitives(to, (row, out) -> out.addLong(row.day(0)), scope.convert(value, Type.TIMESTAMP));
        } else if (to == Type.TIME && from.hasDate()) {
            return RowWise.primitives(
                    to,
                    (row, out) -> out.addLong(nanoOfDay(row.seconds(0), row.nanos(0))),
                    scope.convert(value, Type.TIMESTAMP));
        } else if (to == Type.TIME && from.isText()) {
            return RowWise.primitives(
                    to, (row, out) -> addTime(row, value.field().notation(), scope.zone(), out), value);
        }
        return scope.convert(value, to);
    }

    private static long nanoOfDay(long seconds, int nanos) {
        return Math.floorMod(seconds, IsoDates.SECONDS_PER_DAY) * IsoDates.NANOS_PER_SECOND + nanos;
    }

    private static void addTime(Row row, Notation notation, ZoneId zone, PrimitiveBuilder out) {
        long seconds = row.length(0) == IsoDates.TIMESTAMP_LENGTH
                ? IsoDates.readTimestamp(row.bytes(0), row.start(0))
                : IsoDates.NONE;
        if (seconds != IsoDates.NONE) {
            out.addLong(nanoOfDay(seconds, 0));
            return;
        }
        String text = TextColumn.strip(row.string(0));
        if (DateSpellings.looksLikeDate(text)) {
            out.add(((LocalDateTime) Values.convert(text, Type.TIMESTAMP, notation, zone)).toLocalTime());
        } else {
            out.add(text.isEmpty() ? null : DateSpellings.readTime(text));
        }
    }

    /** Reads values that are spelt in a pattern. */
    static Expression parse(Expression value, Type to, TextFormat format, ZoneId zone) {
        format.requireReads(to, Place.NOWHERE);
        return new Expression(to, List.of(value)) {
            @Override
            public Column evaluate(Batch batch, RowErrors errors) {
                return format.read(value.evaluate(batch, errors), value.field(), to, zone, errors);
            }
        };
    }

    /** Spells values in a pattern. */
    static Expression format(Expression value, TextFormat format, ZoneId zone) {
        return new Expression(Type.TEXT, List.of(value)) {
            @Override
            public Column evaluate(Batch batch, RowErrors errors) {
                return format.apply(value.evaluate(batch, errors), value.field(), zone, errors);
            }
        };
    }
}
