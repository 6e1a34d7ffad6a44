package dev.samovar.expression;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A formula that calls functions of many rows, such as {@code round(sum(price * qty) / count(distinct id), 2)}, taken
 * apart. The step computes each call into the column that {@link Call#column} names, and binds {@code outer} to those.
 *
 * @param calls each once, in the order written
 */
public record GroupFormula(Formula outer, List<Call> calls) {
    private static final Set<String> AGGREGATES =
            Set.of("count", "sum", "avg", "min", "max", "median", "mode", "first", "last", "string_agg");

    /**
     * One call of a function of many rows.
     *
     * @param name in lower case
     * @param arguments none for {@code count(*)}
     * @param column the call as text, which is the same for equal calls
     */
    public record Call(
            String name, List<Formula> arguments, boolean distinct, boolean star, String column, Place place) {}

    /** Parses text in which these functions of many rows, named in lower case, may be called. */
    public static GroupFormula of(String text, Place place, Collection<String> functions) {
        try {
            Outline outline = new Outline(text);
            Term sole = outline.sole();
            Splitter splitter = new Splitter(functions, place);
            Term outer = splitter.check(sole == null ? Parser.parse(outline) : sole, null);
            return new GroupFormula(new Formula(text, outer, place), List.copyOf(splitter.calls.values()));
        } catch (Mistake mistake) {
            throw mistake.at(place);
        }
    }

    private static final class Splitter {
        private final Collection<String> functions;
        private final Place place;
        private final Map<String, Call> calls = new LinkedHashMap<>();

        Splitter(Collection<String> functions, Place place) {
            this.functions = functions;
            this.place = place;
        }

        /** Checks each call, and puts a column in place of those of many rows; {@code within} is the one around this. */
        Term check(Term term, @Nullable String within) {
            if (term instanceof Term.Star) {
                throw new Mistake(place, "a * stands where a value is needed.", "");
            } else if (term instanceof Term.Operation operation) {
                return new Term.Operation(operation.operator(), checkAll(operation.operands(), within));
            } else if (term instanceof Term.Call call) {
                return functions.contains(call.name()) ? takeOut(call, within) : checkScalar(call, within);
            }
            return term;
        }

        private Term checkScalar(Term.Call written, @Nullable String within) {
            if (functions.isEmpty() && AGGREGATES.contains(written.name())) {
                throw new Mistake(
                        place,
                        written.name() + " works on many rows, and this expression on one at a time.",
                        written.name().matches("min|max")
                                ? "Use least or greatest, or the group step."
                                : "Use the group step.");
            }
            Term.Call call = Functions.check(written, functions);
            List<Term> arguments = new ArrayList<>();
            for (Term argument : call.arguments()) {
                // A type such as decimal(10, 2) only looks like a call.
                boolean isType = call.name().endsWith("cast") && arguments.size() == 1;
                arguments.add(isType ? argument : check(argument, within));
            }
            return new Term.Call(call.name(), arguments, false);
        }

        private List<Term> checkAll(List<Term> terms, @Nullable String within) {
            List<Term> checked = new ArrayList<>();
            for (Term term : terms) {
                checked.add(check(term, within));
            }
            return checked;
        }

        private Term takeOut(Term.Call call, @Nullable String within) {
            if (within != null) {
                throw new Mistake(place, call.name() + " cannot be used inside " + within + ".", "Use two steps.");
            }
            boolean star = call.arguments().size() == 1 && call.arguments().get(0) instanceof Term.Star;
            List<Formula> arguments = new ArrayList<>();
            for (Term argument : star ? List.<Term>of() : checkAll(call.arguments(), call.name())) {
                arguments.add(new Formula(argument.toString(), argument, place));
            }
            String column = call.toString();
            calls.putIfAbsent(column, new Call(call.name(), arguments, call.distinct(), star, column, place));
            return new Term.Name(column);
        }
    }
}
