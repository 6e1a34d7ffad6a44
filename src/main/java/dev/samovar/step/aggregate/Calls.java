package dev.samovar.step.aggregate;

import dev.samovar.data.Schema;
import dev.samovar.data.Values;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.expression.GroupFormula;
import dev.samovar.expression.Scope;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds calls of the aggregate functions. An argument that is more than a column is computed into a hidden one. */
public final class Calls {
    private final Rows input;
    private final Stage stage;
    private final Scope scope;
    private final Map<String, Aggregate> aggregates = new LinkedHashMap<>();
    private final List<Expression> arguments = new ArrayList<>();
    private Schema schema;

    public Calls(Rows input, Stage stage) {
        this.input = input;
        this.stage = stage;
        this.scope = stage.scope(input.schema());
        this.schema = input.schema();
    }

    /** Its result is named {@link GroupFormula.Call#column}. A call that has been added already is passed over. */
    public Aggregate add(GroupFormula.Call call) {
        Aggregate known = aggregates.get(call.column());
        if (known != null) {
            return known;
        }
        try {
            Aggregate aggregate = bind(call);
            if (aggregate.function().needsNumbers()) {
                Aggregate.requireNumbers(schema.field(aggregate.position()), call.name());
            }
            aggregates.put(call.column(), aggregate);
            return aggregate;
        } catch (Mistake mistake) {
            throw mistake.at(call.place());
        }
    }

    private Aggregate bind(GroupFormula.Call call) {
        AggregateFunction function = AggregateFunction.named(call.name());
        if (function == AggregateFunction.COUNT && call.star() && !call.distinct()) {
            return new Aggregate(AggregateFunction.COUNT_ROWS, call.column(), 0);
        }
        int count = call.arguments().size();
        boolean fits = switch (function) {
            case STRING_AGG -> count == 1 || count == 2;
            case PERCENTILE, PERCENTILE_DISC, PERCENTILE_EXC -> count == 2;
            default -> count == 1;
        };
        if (!fits) {
            String rest = function.takesFraction() ? ", 0.9" : function == AggregateFunction.STRING_AGG ? ", ', '" : "";
            throw new Mistake(
                    Place.NOWHERE,
                    call.column() + " has the wrong arguments.",
                    "Write it as  " + call.name() + "(column" + rest + ")");
        }
        String option = count == 2 ? optionOf(function, call.arguments().get(1)) : null;
        return new Aggregate(
                function, call.column(), positionOf(call.arguments().get(0)), call.distinct(), option);
    }

    private String optionOf(AggregateFunction function, Formula formula) {
        Object value = scope.valueOf(formula);
        String text = value == null ? "" : Values.text(value);
        if (function.takesFraction() && !text.matches("0?\\.\\d+|0|1(\\.0+)?")) {
            throw new Mistake(
                    Place.NOWHERE,
                    "a percentile needs a fraction from 0 to 1, not " + Words.quote(text) + ".",
                    "The 90th is 0.9.");
        }
        return text;
    }

    /** Where {@link #rows} has the values of an argument. */
    public int positionOf(Formula argument) {
        Expression value = scope.bind(argument);
        if (argument.column() != null && value.columns().length == 1) {
            return value.columns()[0];
        }
        // Errors show this name, so it is the formula's own unless a column has that.
        String name = argument.toString();
        while (schema.find(name) >= 0) {
            name = "(" + name + ")";
        }
        schema = schema.with(schema.size(), value.field().renamed(name));
        arguments.add(value);
        return schema.size() - 1;
    }

    /** In the order added. Their positions are those of {@link #rows}. */
    public List<Aggregate> aggregates() {
        return List.copyOf(aggregates.values());
    }

    /** The columns of {@link #rows}, so far. */
    public Schema schema() {
        return schema;
    }

    /** The input, followed by the hidden columns. */
    public Rows rows() {
        return arguments.isEmpty()
                ? input
                : stage.each(
                        input,
                        schema,
                        (batch, verdicts) -> batch.plus(arguments.stream()
                                .map(argument -> argument.evaluate(batch, verdicts))
                                .toList()));
    }
}
