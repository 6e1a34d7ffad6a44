package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.flow.Verdicts;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Sends rows down branches by the value of a column.",
        details = "A value matches as it is written. Rows whose value is not listed go on to the next step.",
        example = "switch: {column: country, cases: {CN: domestic, null: unknown}}")
public record Switch(
        @Doc("The column that decides.") ColumnName column,

        @Doc("Each value, with the stream that takes its rows; several may share one. `null` stands for null, empty"
                + " and blank values.")
        @NotEmpty
        Map<@Nullable String, StreamName> cases)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        int position = input.schema().positionOf(column);
        WrittenValues listed = new WrittenValues(new ArrayList<>(cases.keySet()), column.place());
        List<Outlet> outlets = outlets().stream()
                .map(stream -> stage.outlet(stream, input.schema()))
                .toList();
        List<String> names = outlets().stream().map(StreamName::name).toList();
        int[] outletOfCase = cases.values().stream()
                .mapToInt(stream -> names.indexOf(stream.name()))
                .toArray();
        return input.map(input.schema(), (batch, ledger) -> {
            int[] goals = listed.find(batch.column(position).asText());
            Arrays.setAll(goals, row -> goals[row] == WrittenValues.ABSENT ? outlets.size() : outletOfCase[goals[row]]);
            for (int outlet = 0; outlet < outlets.size(); outlet++) {
                outlets.get(outlet).send(batch.select(rowsGoingTo(outlet, goals)), ledger);
            }
            Verdicts verdicts = stage.judge(batch, ledger);
            verdicts.keepOnly(rowsGoingTo(outlets.size(), goals));
            return verdicts.apply(batch);
        });
    }

    private static int[] rowsGoingTo(int goal, int[] goals) {
        Selection rows = new Selection(goals.length);
        for (int row = 0; row < goals.length; row++) {
            rows.addIf(row, goals[row] == goal);
        }
        return rows.toArray();
    }

    @Override
    public List<StreamName> outlets() {
        Map<String, StreamName> distinct = new LinkedHashMap<>();
        cases.values().forEach(stream -> distinct.putIfAbsent(stream.name(), stream));
        return List.copyOf(distinct.values());
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
