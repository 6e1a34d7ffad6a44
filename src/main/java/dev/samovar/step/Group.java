package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.expression.Formula;
import dev.samovar.expression.Quoted;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.step.aggregate.AggregateFormula;
import dev.samovar.step.aggregate.Aggregates;
import dev.samovar.step.aggregate.Calls;
import dev.samovar.step.keyed.Ignore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Kind(
        summary = "Makes one row of each group of rows, with totals and other aggregates.",
        details = """
                Groups come in order of first appearance, and the input need not be sorted. Nulls are a group too. \
                The result has the `by` columns and then the computed ones.
                An aggregate takes any expression, and may stand within one, as in \
                `round(sum(price * qty) / count(distinct customer), 2)`. Outside of aggregates, an expression sees the \
                `by` columns and the results before it.
                The aggregates are `count(*)`, `count`, `sum`, `avg`, `min`, `max`, `median`, `percentile(x, 0.9)`, \
                `mode`, `stddev` and `variance` (of a sample), `stddev_pop`, `var_pop`, `first`, `last`, `any_value` \
                (the first that is not null) and `string_agg(x, ', ')`. All but `count(*)`, `first` and `last` skip \
                nulls, and `distinct` counts each value once. Sums, averages and percentiles are exact; of equally \
                frequent values, the mode is the first.

                `last_present` is the last value that is not null. `percentile_disc` is the value at the nearest rank, \
                and `percentile_exc` interpolates as Excel's function of that name.""",
        example = "group: {by: [region], compute: {total: sum(price * qty), orders: count(*)}}")
public record Group(
        @Doc("The columns that make a group. Without them, all rows are one group, even if there are none.")
        @Default("[]")
        List<ColumnName> by,

        @Doc("Each new column, with its expression.") @Default("{}")
        Map<ColumnName, AggregateFormula> compute,

        @Doc(Ignore.DOC + " A group is then spelt as its last row is.") @Default("[]")
        List<Ignore> ignore,

        @Doc(GroupKey.CONSECUTIVE) @Default("false") boolean consecutive)
        implements Step {
    public Group {
        if (by.isEmpty() && compute.isEmpty()) {
            throw new Mistake(Place.NOWHERE, "give by, compute or both.", "");
        }
    }

    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        int[] key = input.schema().positionsOf(by);
        if (!by.isEmpty() && (consecutive || !ignore.isEmpty())) {
            GroupKey other = GroupKey.of(input, key, ignore, consecutive);
            Map<ColumnName, AggregateFormula> all = new LinkedHashMap<>();
            for (int i = 0; i < key.length; i++) {
                ColumnName column = new ColumnName(
                        input.schema().field(key[i]).name(), by.get(i).place());
                all.put(column, AggregateFormula.of("last(" + Quoted.name(column.name()) + ")", column.place()));
            }
            all.putAll(compute);
            return other.without(new Group(other.columns(), all, List.of(), false).bind(other.rows(), stage));
        }
        Calls calls = new Calls(input, stage);
        compute.values().forEach(formula -> formula.parts().calls().forEach(calls::add));
        Computation computation =
                new Computation(new Aggregates(calls.aggregates(), key, stage).collapse(calls.rows()), stage);
        List<ColumnName> kept = new ArrayList<>(by);
        compute.forEach((column, formula) -> {
            Schema known = computation.scope().schema();
            if (known.project(known.positionsOf(kept)).find(column.name()) >= 0) {
                throw new Mistake(
                        column.place(),
                        "there would be two columns named " + Words.quote(column.name()) + ".",
                        "Choose another name.");
            }
            requireGrouped(formula.parts().outer(), known, input.schema(), stage);
            computation.set(column, computation.scope().bind(formula.parts().outer()));
            kept.add(column);
        });
        Rows rows = computation.rows();
        return rows.project(rows.schema().positionsOf(kept));
    }

    /** Tells a column that has many values in a group from one that is not there at all. */
    private static void requireGrouped(Formula outer, Schema known, Schema input, Stage stage) {
        Schema all = known.plus(input.fields().stream()
                .filter(field -> known.find(field.name()) < 0)
                .toList());
        for (int position : stage.scope(all).bind(outer).columns()) {
            if (position >= known.size()) {
                String name = all.field(position).name();
                throw new Mistake(
                        outer.place(),
                        Words.quote(name) + " can have many values in a group.",
                        "Add it to  by, or put it in an aggregate, as in  first(" + name + ")");
            }
        }
    }

    @Override
    public Need need() {
        return GroupKey.need(by, ignore, consecutive);
    }
}
