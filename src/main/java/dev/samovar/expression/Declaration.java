package dev.samovar.expression;

import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import dev.samovar.spec.Shorthand;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The type that a route gives a column, and perhaps the pattern in which its values are spelt. */
@Doc("a type such as integer, or a mapping with type and format")
public final class Declaration {
    private final Type type;
    private final @Nullable TextFormat format;
    private final Place place;

    /** The long form, as it is written. */
    public record Written(
            @Shorthand @Doc("text, integer, decimal, double, boolean, date, time, timestamp, instant or binary.")
            String type,

            @Doc("How the values are spelt: a date pattern such as dd/MM/yyyy, or a number pattern such as #,##0.00.")
            @Nullable
            TextFormat format) {}

    public Declaration(Type type, @Nullable TextFormat format, Place place) {
        if (format != null && !type.isText()) {
            format.requireReads(type, place);
        }
        this.type = type;
        this.format = format;
        this.place = place;
    }

    public static Declaration read(Node node, Binder binder) {
        Written written = binder.bindRecord(node, Written.class);
        return new Declaration(Type.named(written.type(), node.place()), written.format(), node.place());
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
        if (format == null) {
            return Casts.cast(value, type, scope);
        }
        return type.isText()
                ? Casts.format(value, format, scope.zone())
                : Casts.parse(value, type, format, scope.zone());
    }

    /** The column in this type, with null where a row failed. */
    public Column apply(Column column, Field from, ZoneId zone, RowErrors errors) {
        if (format == null) {
            return new Conversion(from, type, zone).apply(column, errors);
        }
        return type.isText() ? format.apply(column, from, zone, errors) : format.read(column, from, type, zone, errors);
    }
}
