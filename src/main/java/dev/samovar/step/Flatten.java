package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.step.aggregate.Grouping;
import dev.samovar.step.aggregate.Spread;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Makes one row of each group, with the group's values of a column side by side.",
        details = "Groups come in order of first appearance, and their values in the order of the rows. Too few values"
                + " leave nulls, and too many fail the run. Other columns are left out.",
        example = "flatten: {by: [id], column: phone, into: [phone1, phone2]}")
public record Flatten(
        @Doc("The columns that make a group. Without it, all but `column`.") @Nullable
        List<ColumnName> by,

        @Doc("The column whose values are put side by side.")
        ColumnName column,

        @Doc("The new columns: as many as the largest group has rows.") @NotEmpty
        List<ColumnName> into)
        implements Step {
    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        int position = input.schema().positionOf(column);
        int[] key = groupIn(input.schema());
        Spread.Placing inTurn = (batch, row, earlier) -> {
            if (earlier == into.size()) {
                String reason = "the group " + Grouping.describe(batch, key, row) + " has more than the "
                        + Words.count(into.size(), "value") + " that  into  has room for. Add columns to  into";
                stage.reject(new BadRow(batch, row, column.name(), reason, true));
            }
            return (int) earlier;
        };
        return Spread.apply(
                input, key, position, into.stream().map(ColumnName::name).toList(), inTurn, stage);
    }

    private int[] groupIn(Schema schema) {
        return by == null ? schema.positionsExcept(schema.positionOf(column)) : schema.positionsOf(by);
    }

    @Override
    public Need need() {
        return Need.Groups.by(this::groupIn);
    }
}
