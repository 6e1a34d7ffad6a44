package dev.samovar.step.window;

import dev.samovar.data.Blend;
import dev.samovar.data.Field;
import dev.samovar.data.Values;
import dev.samovar.expression.Formula;
import dev.samovar.expression.GroupFormula.Call;
import dev.samovar.expression.Scope;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.step.aggregate.Aggregate;
import dev.samovar.step.aggregate.AggregateFunction;
import dev.samovar.step.aggregate.Calls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Binds the calls of a window step to columns. */
public final class WindowCalls {
    static final List<String> NAMES =
            List.of("row_number", "rank", "dense_rank", "lag", "lead", "first_value", "last_value");

    private final Calls arguments;
    private final Scope scope;
    private final boolean ordered;
    private final boolean running;
    private final Map<String, WindowCall> calls = new LinkedHashMap<>();

    /** The flags say whether the step has an order, and whether its aggregates run. */
    public WindowCalls(Rows input, boolean ordered, boolean running, Stage stage) {
        this.arguments = new Calls(input, stage);
        this.scope = stage.scope(input.schema());
        this.ordered = ordered;
        this.running = running;
    }

    /** A call that has been added already is passed over. */
    public void add(Call call) {
        calls.computeIfAbsent(call.column(), column -> switch (call.name()) {
            case "row_number", "rank", "dense_rank" -> numbering(call);
            case "lag", "lead" -> shift(call);
            default -> total(call);
        });
    }

    private WindowCall numbering(Call call) {
        if (!call.arguments().isEmpty() || call.star()) {
            throw new Mistake(call.place(), call.name() + " takes no arguments.", "What it counts by goes in  order");
        }
        WindowCall.Numbering numbering =
                WindowCall.Numbering.valueOf(call.name().toUpperCase(Locale.ROOT));
        if (!ordered && numbering != WindowCall.Numbering.ROW_NUMBER) {
            throw new Mistake(call.place(), call.name() + " needs an order.", "Add one, as in  order: [score desc]");
        }
        return numbering;
    }

    private WindowCall shift(Call call) {
        List<Formula> given = call.arguments();
        if (given.isEmpty() || given.size() > 3 || call.distinct()) {
            throw new Mistake(
                    call.place(),
                    call.column() + " has the wrong arguments.",
                    "Write it as  " + call.name() + "(column)  or  " + call.name() + "(column, rows, default)");
        }
        long distance = given.size() > 1 ? distanceOf(given.get(1)) : 1;
        int position = arguments.positionOf(given.get(0));
        boolean hasDefault = given.size() == 3 && !given.get(2).toString().equalsIgnoreCase("null");
        int fallback = hasDefault ? arguments.positionOf(given.get(2)) : -1;
        List<Field> fields = new ArrayList<>(List.of(arguments.schema().field(position)));
        if (hasDefault) {
            fields.add(arguments.schema().field(fallback));
        }
        return new WindowCall.Shift(
                position,
                call.name().equals("lag") ? -distance : distance,
                fallback,
                Blend.of(call.column(), fields, call.place()));
    }

    private long distanceOf(Formula formula) {
        Object value = scope.valueOf(formula);
        String text = value == null ? "null" : Values.text(value);
        if (!text.matches("\\d{1,18}")) {
            throw new Mistake(formula.place(), Words.quote(text) + " is not a number of rows, such as 1.", "");
        }
        return Long.parseLong(text);
    }

    private WindowCall total(Call call) {
        String name = NAMES.contains(call.name()) ? call.name().replace("_value", "") : call.name();
        Aggregate aggregate = arguments.add(
                new Call(name, call.arguments(), call.distinct(), call.star(), call.column(), call.place()));
        boolean runs = running
                && aggregate.function() != AggregateFunction.FIRST
                && aggregate.function() != AggregateFunction.LAST;
        if (runs && !aggregate.canRun()) {
            throw new Mistake(
                    call.place(),
                    call.column() + " has no running value.",
                    "For that of the whole group, add  running: false");
        }
        return new WindowCall.Total(aggregate, runs);
    }

    /** By the name of their results, in the order added. Their positions are those of {@link #rows}. */
    public Map<String, WindowCall> byName() {
        return calls;
    }

    /** The input, followed by hidden columns for the arguments. */
    public Rows rows() {
        return arguments.rows();
    }
}
