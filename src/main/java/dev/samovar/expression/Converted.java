package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.time.ZoneId;
import java.util.List;

/** Values in another type, by the rules of {@link Conversion}. */
final class Converted extends Expression {
    private final Expression value;
    private final Conversion conversion;

    private Converted(Expression value, Type to, ZoneId zone) {
        super(value.field().retyped(to), List.of(value));
        this.value = value;
        this.conversion = new Conversion(value.field(), to, zone);
    }

    static Expression of(Expression value, Type to, ZoneId zone) {
        if (value.type() == to) {
            return value;
        }
        if (to == Type.INSTANT && exactInstant(value, zone).type() == to) {
            return exactInstant(value, zone);
        }
        if (Literal.isNull(value)) {
            return Literal.of(to, null);
        }
        if (!Conversion.exists(value.type(), to)) {
            throw new Mistake(
                    Place.NOWHERE,
                    describe(value) + " stands where " + to.noun() + " is needed.",
                    value.type().isNumber() && to.hasDate() ? "Read it with parse_date or from_epoch_millis." : "");
        }
        return Literal.folded(new Converted(value, to, zone));
    }

    /** The instant that a timestamp was just made from, which the hour that summer time doubles would blur; else the value. */
    static Expression exactInstant(Expression value, ZoneId zone) {
        return value instanceof Converted local
                        && local.type() == Type.TIMESTAMP
                        && local.value.type() == Type.INSTANT
                        && local.conversion.zone().equals(zone)
                ? local.value
                : value;
    }

    /** Names a value and its type in a message. */
    static String describe(Expression value) {
        String noun =
                value.type() == Type.BOOLEAN ? "a condition" : value.type().noun();
        return value instanceof ColumnValue
                ? "column " + Words.quote(value.field().name()) + " (" + noun + ")"
                : noun;
    }

    @Override
    public Column evaluate(Batch batch, RowErrors errors) {
        return conversion.apply(value.evaluate(batch, errors), errors);
    }
}
