package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one call or operator, each bound when it is asked for, in the type that is asked for. */
final class Arguments {
    private static final int PATTERNS_KEPT = 256;

    private final String name;
    private final List<Term> terms;
    private final Scope scope;
    private final @Nullable Expression[] bound;

    Arguments(String name, List<Term> terms, Scope scope) {
        this.name = name;
        this.terms = terms;
        this.scope = scope;
        bound = new Expression[terms.size()];
    }

    String name() {
        return name;
    }

    List<Term> terms() {
        return terms;
    }

    Scope scope() {
        return scope;
    }

    boolean has(int position) {
        return position < terms.size();
    }

    ZoneId zone() {
        return scope.zone();
    }

    Expression any(int position) {
        Expression value = bound[position];
        if (value == null) {
            value = scope.bind(terms.get(position));
            bound[position] = value;
        }
        return value;
    }

    /** The arguments from this one on, in a list that the caller may change. */
    List<Expression> from(int position) {
        List<Expression> rest = new ArrayList<>();
        for (int i = position; i < terms.size(); i++) {
            rest.add(any(i));
        }
        return rest;
    }

    Expression as(int position, Type type) {
        return scope.convert(any(position), type);
    }

    /** Any value, as it is written. */
    Expression text(int position) {
        Expression value = any(position);
        return value.type().isText() ? value : scope.convert(value, Type.TEXT);
    }

    Expression text(int position, String absent) {
        return has(position) ? text(position) : Literal.of(absent);
    }

    /** Binary data as it is, and anything else as text. */
    Expression bytes(int position) {
        Expression value = any(position);
        return value.type() == Type.BINARY ? value : text(position);
    }

    Expression integer(int position) {
        return as(position, Type.INTEGER);
    }

    Expression integer(int position, long absent) {
        return has(position) ? integer(position) : Literal.of(absent);
    }

    /** An integer, a decimal or a double, whichever the value is; text is read as a decimal. */
    Expression number(int position) {
        Expression value = any(position);
        return scope.convert(value, Arithmetic.numberType(value));
    }

    /** Text that is the same for every row; {@code what} names it in the mistake. */
    String constant(int position, String what) {
        String text = Literal.textOf(text(position));
        if (text == null) {
            throw mistake(what + " must be text in single quotes, or a parameter", "");
        }
        return text;
    }

    /** Constant text or a bare word that is no column, as a unit may be given, or else null. */
    @Nullable
    String word(int position) {
        if (terms.get(position) instanceof Term.Name word && scope.schema().find(word.name()) < 0) {
            return word.name();
        }
        return Literal.textOf(any(position));
    }

    /** These arguments, with a bare word at one position taken as text even if a column has that name. */
    Arguments quoting(int position) {
        List<Term> quoted = new ArrayList<>(terms);
        if (terms.get(position) instanceof Term.Name word) {
            quoted.set(position, new Term.Value(word.name()));
        }
        return new Arguments(name, quoted, scope);
    }

    /** The amount and the unit of an argument that is an interval, or else null. */
    @Nullable
    Arguments interval(int position) {
        return terms.get(position) instanceof Term.Call call && call.name().equals(DateFunctions.INTERVAL)
                ? new Arguments(call.name(), call.arguments(), scope)
                : null;
    }

    /** Prepares a constant pattern now, where {@link BadValue} is a mistake, and any other for the rows that have it. */
    <T> Prepared<T> prepared(Expression pattern, Function<String, T> maker) {
        String constant = Literal.textOf(pattern);
        if (constant == null) {
            Map<String, T> made = new ConcurrentHashMap<>();
            return (row, argument) -> {
                if (made.size() > PATTERNS_KEPT) {
                    made.clear();
                }
                return made.computeIfAbsent(row.string(argument), maker);
            };
        }
        try {
            T only = maker.apply(constant);
            return (row, argument) -> only;
        } catch (BadValue bad) {
            throw mistake(String.valueOf(bad.getMessage()), "");
        }
    }

    Mistake mistake(String fault, String remedy) {
        return new Mistake(Place.NOWHERE, name + ": " + fault + ".", remedy);
    }
}
