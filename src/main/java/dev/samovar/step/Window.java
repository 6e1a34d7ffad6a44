package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.step.keyed.Ignore;
import dev.samovar.step.sorting.Collation;
import dev.samovar.step.sorting.SortKey;
import dev.samovar.step.window.WindowCalls;
import dev.samovar.step.window.WindowFormula;
import dev.samovar.step.window.Windows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Gives each row values from the other rows of its group: ranks, neighbours and running totals.",
        details = """
                The rows stay in their input order, and no group need fit in memory. An expression may call these, \
                whose arguments see the input's columns:

                - `row_number()` counts from 1. `rank()` gives rows that tie in `order` one number and skips the \
                next ones, while `dense_rank()` skips none.
                - `lag(x)` and `lead(x)` are `x` of the row before and after, or null. `lag(x, 12, 0)` goes back 12 \
                rows, and is 0 where there is no such row.
                - `first(x)` and `last(x)` are `x` of the group's first and last row.
                - The other aggregates of `group` run from the group's first row to this one if there is an `order`, \
                and else cover the whole group. Rows that tie are added one by one, as with SQL's `rows unbounded \
                preceding`.""",
        example =
                "window: {by: [account], order: [day], compute: {balance: sum(amount), change: amount - lag(amount)}}")
public record Window(
        @Doc("The columns that make a group. Without them, all rows are one group.") @Default("[]")
        List<ColumnName> by,

        @Doc("The order within a group, as in `sort`. Without it, and where rows tie, that of the input.")
        @Default("[]")
        List<SortKey> order,

        @Doc("Each column, with its expression. One that is there is replaced in place.") @NotEmpty
        Map<ColumnName, WindowFormula> compute,

        @Doc(
                "Whether aggregates end at each row, or cover the whole group. By default they run if there is an `order`.")
        @Nullable
        Boolean running,

        @Doc("How `order` compares text, as in `sort`.") @Default("code-point")
        Collation collate,

        @Doc(Ignore.DOC) @Default("[]") List<Ignore> ignore,

        @Doc(GroupKey.CONSECUTIVE) @Default("false") boolean consecutive)
        implements Step {
    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        int width = input.schema().size();
        int[] key = input.schema().positionsOf(by);
        if (!by.isEmpty() && (consecutive || !ignore.isEmpty())) {
            GroupKey other = GroupKey.of(input, key, ignore, consecutive);
            return other.without(new Window(other.columns(), order, compute, running, collate, List.of(), false)
                    .bind(other.rows(), stage));
        }
        WindowCalls calls =
                new WindowCalls(input, !order.isEmpty(), running == null ? !order.isEmpty() : running, stage);
        compute.values().forEach(formula -> formula.parts().calls().forEach(calls::add));
        Rows beside = new Windows(calls.rows(), key, order, collate, calls.byName(), stage).beside(width);
        Computation computation = new Computation(beside, stage);
        compute.forEach((column, formula) ->
                computation.set(column, computation.scope().bind(formula.parts().outer())));
        Rows rows = computation.rows();
        return rows.project(rows.schema()
                .positionsExcept(Selection.range(width, beside.schema().size())));
    }

    @Override
    public Need need() {
        return GroupKey.need(by, ignore, consecutive);
    }
}
