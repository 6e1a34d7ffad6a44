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

/** The arguments of one call or operator, each bound when it is asked for, in the type that is asked for. */
record Arguments(String name, List<Term> terms, Scope scope) {
    private static final int PATTERNS_KEPT = 256;

    boolean has(int position) {
        return position < terms.size();
    }

    ZoneId zone() {
        return scope.zone();
    }

    Expression any(int position) {
        return scope.bind(terms.get(position));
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
