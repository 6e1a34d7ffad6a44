package dev.samovar.expression;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the names in a formula stand for.
 *
 * @param now when the run began, in the project's zone
 * @param seeds gives each call of a random function a number of its own, from which its values follow
 */
public record Scope(Schema schema, Map<String, String> parameters, ZonedDateTime now, LongSupplier seeds) {
    /** Settles names and types, and throws a Mistake where they are wrong. */
    public Expression bind(Formula formula) {
        try {
            return bind(formula.term());
        } catch (Mistake mistake) {
            throw mistake.at(formula.place());
        }
    }

    /** The same for a formula that must be true or false. */
    public Expression bindCondition(Formula formula) {
        try {
            return condition(bind(formula.term()));
        } catch (Mistake mistake) {
            throw mistake.at(formula.place());
        }
    }

    /** The value of a formula that may name parameters but no column, such as the separator of {@code string_agg}. */
    public @Nullable Object valueOf(Formula formula) {
        if (bind(formula) instanceof Literal literal) {
            return literal.value();
        }
        throw new Mistake(
                formula.place(),
                Words.quote(formula.toString()) + " must be the same for every row.",
                "Text goes in single quotes.");
    }

    ZoneId zone() {
        return now.getZone();
    }

    Expression bind(Term term) {
        if (term instanceof Term.Name name) {
            return column(name.name());
        } else if (term instanceof Term.Parameter parameter) {
            return parameter(parameter.name());
        } else if (term instanceof Term.Value value) {
            return Literal.of(value.value());
        } else if (term instanceof Term.Operation operation) {
            return Literal.folded(Operators.bind(
                    operation.operator(), new Arguments(operation.operator().toString(), operation.operands(), this)));
        }
        Term.Call call = (Term.Call) term;
        return Literal.folded(Functions.bind(new Arguments(call.name(), call.arguments(), this)));
    }

    private Expression column(String name) {
        if (schema.find(name) < 0) {
            if (name.equalsIgnoreCase("current_date") || name.equalsIgnoreCase("current_timestamp")) {
                return bind(new Term.Call(name.equalsIgnoreCase("current_date") ? "today" : "now"));
            }
            if (Words.didYouMean(name, schema.names()).isEmpty()) {
                throw new Mistake(
                        Place.NOWHERE,
                        Schema.lacks(name)
                                + (schema.size() == 0
                                        ? "There are no columns here."
                                        : "The columns here are " + schema + "."),
                        parameters.containsKey(name)
                                ? "The parameter is written  :" + name
                                : "If it is text, put it in single quotes:  " + new Term.Value(Words.printable(name)));
            }
        }
        int position = schema.positionOf(new ColumnName(name, Place.NOWHERE));
        return new ColumnValue(schema.field(position), position);
    }

    private Expression parameter(String name) {
        String value = parameters.get(name);
        if (value == null) {
            String guess = Words.didYouMean(name, parameters.keySet());
            throw new Mistake(
                    Place.NOWHERE,
                    "there is no parameter " + Words.quote(name) + ".",
                    guess.isEmpty() ? "Declare it under params." : guess);
        }
        return Literal.ofCell(value);
    }

    /** The same values in another type; a row whose value would be cut or is none of that type fails. */
    Expression convert(Expression value, Type to) {
        return Converted.of(value, to, zone());
    }

    Expression condition(Expression value) {
        if (value.type() != Type.BOOLEAN && !value.type().isText() && value.type() != Type.INTEGER) {
            throw new Mistake(
                    Place.NOWHERE,
                    "a condition must be true or false, but this is "
                            + value.type().noun() + ".",
                    "Compare it with something.");
        }
        return convert(value, Type.BOOLEAN);
    }
}
