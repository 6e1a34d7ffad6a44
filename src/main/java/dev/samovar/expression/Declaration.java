package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.IsoDates;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import dev.samovar.spec.Shorthand;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that a route gives a column, and perhaps the pattern in which its values are spelt. */
@Doc("a type such as integer, or a mapping with type and format")
public final class Declaration {
    private final Type type;
    private final @Nullable TextFormat format;
    private final boolean cut;
    private final Place place;

    /** The long form, as it is written. */
    public record Written(
            @Shorthand @Doc("text, integer, decimal, double, boolean, date, time, timestamp, instant or binary.")
            String type,

            @Doc("How the values are spelt: a date pattern such as dd/MM/yyyy, or a number pattern such as #,##0.00.")
            @Nullable
            TextFormat format,

            @Doc(
                    "Whether to cut off what does not fit: the fraction of an integer, or any text after a date in its format.")
            @Default("false")
            boolean cut) {}

    private Declaration(Type type, @Nullable TextFormat format, boolean cut, Place place) {
        if (format != null && !type.isText()) {
            format.requireReads(type, place);
        }
        this.type = type;
        this.format = format;
        this.cut = cut && (type == Type.INTEGER || (type.hasDate() && format != null));
        this.place = place;
    }

    public static Declaration of(Type type) {
        return new Declaration(type, null, false, Place.NOWHERE);
    }

    public static Declaration read(Node node, Binder binder) {
        Written written = binder.bindRecord(node, Written.class);
        return new Declaration(Type.named(written.type(), node.place()), written.format(), written.cut(), node.place());
    }

    public Type type() {
        return type;
    }

    public Place place() {
        return place;
    }

    /** Refuses a column of which no value could get this type. */
    public void requireFits(Field from) {
        boolean digitsOfDate = format != null && from.type().isNumber();
        if (!digitsOfDate && !Conversion.exists(from.type(), type)) {
            throw new Mistake(
                    place,
                    "column " + Words.quote(from.name()) + " has the type " + from.type() + ", which cannot become "
                            + type + ".",
                    from.type().isNumber() && type.hasDate()
                            ? "Give a format such as yyyyMMdd, or compute it with from_epoch_millis."
                            : "");
        }
    }

    /** A column cast to this type, as the {@code cast} step does it. */
    public Expression cast(ColumnName column, Scope scope) {
        Expression value = scope.bind(Formula.ofColumn(column));
        if (type != Type.TIME || !value.type().hasDate()) {
            requireFits(value.field());
        }
        if (cut) {
            return new Expression(type, List.of(value)) {
                @Override
                public Column evaluate(Batch batch, RowErrors errors) {
                    return apply(value.evaluate(batch, errors), value.field(), scope.zone(), errors);
                }
            };
        }
        if (format == null) {
            return Casts.cast(value, type, scope);
        }
        return type.isText()
                ? Casts.format(value, format, scope.zone())
                : Casts.parse(value, type, format, scope.zone());
    }

    /** The column in this type, with null where a row failed. */
    public Column apply(Column column, Field from, ZoneId zone, RowErrors errors) {
        if (!cut) {
            return convert(column, from, type, zone, errors);
        }
        if (format != null
                && format.pattern().equals("yyyy-MM-dd")
                && column instanceof TextColumn text
                && areIsoDates(text)) {
            return new Conversion(from, type, zone).apply(column, errors);
        }
        BitSet unfit = new BitSet();
        Column whole =
                convert(column, from, type, zone, RowErrors.of((row, name, reason) -> unfit.set(row), errors::abort));
        if (unfit.isEmpty()) {
            return whole;
        }
        if (format instanceof DatePattern pattern) {
            return convert(pattern.withoutRest(column.asText(), unfit), from, type, zone, errors);
        }
        Column numbers = convert(column, from, Type.DECIMAL, zone, errors);
        ColumnBuilder integers = ColumnBuilder.of(Type.DECIMAL, numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            integers.add(numbers.get(row) instanceof BigDecimal number ? number.setScale(0, RoundingMode.DOWN) : null);
        }
        return new Conversion(from, type, zone).apply(integers.build(), errors);
    }

    /** Such text reads the same without its format, and faster. */
    private static boolean areIsoDates(TextColumn text) {
        byte[] bytes = text.bytes();
        for (int row = 0; row < text.size(); row++) {
            int start = text.start(row);
            if (!text.isNull(row)
                    && (text.length(row) != IsoDates.DATE_LENGTH
                            || bytes[start + 4] != '-'
                            || bytes[start + 7] != '-')) {
                return false;
            }
        }
        return true;
    }

    private Column convert(Column column, Field from, Type to, ZoneId zone, RowErrors errors) {
        if (format == null) {
            return new Conversion(from, to, zone).apply(column, errors);
        }
        return to.isText() ? format.apply(column, from, zone, errors) : format.read(column, from, to, zone, errors);
    }
}
