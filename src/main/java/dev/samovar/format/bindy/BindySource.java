package dev.samovar.format.bindy;

import dev.samovar.data.BadValue;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.flow.Stage;
import dev.samovar.format.Faults;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.format.lines.LineFile;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads text whose records are described by a Camel Bindy class.",
        example = "{bindy: data-in/orders.txt, class: com.acme.Order}",
        details = "The class has `@CsvRecord` or `@FixedLengthRecord`, and lies in a jar in `lib/`. Each `@DataField`"
                + " is a column with the field's name and type. A line that Bindy refuses is a row error. Header and"
                + " footer records are skipped.")
public record BindySource(
        @Doc("The file, or a pattern of files.") String bindy,
        @Doc("The full name of the class.") @Named("class") String className,
        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return bindy;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        Model model = Model.named(className, stage);
        LineFile file = new LineFile(input, options.charset(stage.run()), model.headerLines(), stage);
        return List.of(new Table(
                null,
                () -> file.rows(model.schema(), model.footerLines(), (lines, faults) -> cut(model, lines, faults))));
    }

    private static List<Column> cut(Model model, TextColumn lines, Faults faults) {
        List<@Nullable Object> records = new ArrayList<>();
        bind(model, lines, 0, lines.size(), records, faults);
        List<Column> columns = new ArrayList<>();
        for (Property property : model.properties()) {
            ColumnBuilder values = ColumnBuilder.of(property.type(), records.size());
            records.forEach(record -> values.add(property.valueIn(record)));
            columns.add(values.build());
        }
        return columns;
    }

    /** Bindy fails as a whole, so lines are halved until the bad ones stand alone. */
    private static void bind(
            Model model, TextColumn lines, int from, int to, List<@Nullable Object> records, Faults faults) {
        if (from == to) {
            return;
        }
        try {
            records.addAll(model.read(lines, from, to));
        } catch (BadValue bad) {
            if (to - from == 1) {
                records.add(null);
                faults.add(from, "", String.valueOf(bad.getMessage()), lines.string(from));
            } else {
                bind(model, lines, from, (from + to) / 2, records, faults);
                bind(model, lines, (from + to) / 2, to, records, faults);
            }
        }
    }
}
