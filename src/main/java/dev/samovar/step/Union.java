package dev.samovar.step;

import dev.samovar.data.Blend;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Node;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Shorthand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

@Kind(
        summary = "Appends the rows of further sources, matching columns by name.",
        details = "Repeated rows stay. Where the types of a column differ, each value keeps its own.",
        example = "union: [{csv: data-in/last-year.csv}, {stream: late}]")
public record Union(
        @Doc("The sources, in the order in which their rows follow.") @Shorthand @NotEmpty
        List<Source> with,

        @Doc("Whether the columns may differ. The result then has them all, with null where a source lacks one.")
        @Default("false")
        boolean ragged)
        implements Step {
    /** A lone source needs no brackets. */
    public static Union read(Node node, Binder binder) {
        boolean lone = node instanceof Node.Mapping given && given.get("with") == null;
        return binder.bindRecord(lone ? new Node.Sequence(List.of(node), node.place()) : node, Union.class);
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        List<Rows> parts = new ArrayList<>(List.of(input));
        for (Source source : with) {
            Rows further = stage.open(source);
            parts.add(further.map(alike(further.schema(), parts), (batch, ledger) -> {
                ledger.later(() -> stage.added(batch.size()));
                return batch;
            }));
        }
        Map<String, List<Field>> byName = new LinkedHashMap<>();
        for (Rows part : parts) {
            if (!ragged) {
                requireSameColumns(input.schema(), part.schema(), parts.indexOf(part), stage);
            }
            for (Field field : part.schema().fields()) {
                byName.computeIfAbsent(field.name(), name -> new ArrayList<>()).add(field);
            }
        }
        List<Field> fields = new ArrayList<>();
        byName.forEach((name, alike) -> fields.add(Blend.of(name, alike, stage.place())));
        Schema output = new Schema(fields);
        List<Supplier<Rows>> fitted = new ArrayList<>();
        parts.forEach(part -> fitted.add(() -> fit(part, output)));
        return Rows.concat(output, fitted.iterator());
    }

    /** Spells each name as an earlier part does, if they differ only in case or spaces. */
    private static Schema alike(Schema schema, List<Rows> earlier) {
        Schema renamed = schema;
        for (int part = earlier.size() - 1; part >= 0; part--) {
            Schema model = earlier.get(part).schema();
            for (String name : model.names()) {
                int position = renamed.find(name);
                if (position >= 0
                        && !model.names().contains(renamed.field(position).name())) {
                    renamed = renamed.with(position, renamed.field(position).renamed(name));
                }
            }
        }
        return renamed;
    }

    private static void requireSameColumns(Schema ours, Schema theirs, int number, Stage stage) {
        List<String> differences = new ArrayList<>();
        addDifference("lacks ", ours, theirs, differences);
        addDifference("also has ", theirs, ours, differences);
        if (!differences.isEmpty()) {
            throw new Mistake(
                    stage.place(),
                    "source " + number + " has other columns: it " + String.join(", and ", differences) + ".",
                    "Rename or drop them, or fill the gaps with null:  union: {with: [...], ragged: true}");
        }
    }

    private static void addDifference(String verb, Schema one, Schema other, List<String> differences) {
        List<String> names = one.names();
        names.removeAll(other.names());
        if (!names.isEmpty()) {
            differences.add(verb + Words.list(names));
        }
    }

    private static Rows fit(Rows part, Schema output) {
        int[] positions =
                output.names().stream().mapToInt(part.schema().names()::indexOf).toArray();
        return part.map(output, (batch, ledger) -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < positions.length; i++) {
                Field field = output.field(i);
                columns.add(
                        positions[i] < 0
                                ? Column.repeat(field.type(), null, batch.size())
                                : Blend.widen(batch.column(positions[i]), field));
            }
            return batch.withColumns(columns);
        });
    }

    @Override
    public List<Source> sources() {
        return with;
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_INPUT;
    }
}
