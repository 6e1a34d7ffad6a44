package dev.samovar.format.lines;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.Faults;
import dev.samovar.format.FileSource;
import dev.samovar.format.Headers;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads fixed-width text.",
        example = "{fixed: data-in/bank.txt, widths: {account: 19, name: 20, amount: 12}, unit: bytes, encoding: GBK}",
        details = "The spaces around each value are removed. A line with text past the last column is a row error, as"
                + " is one that ends before the last column begins.")
public record FixedSource(
        @Doc("The file, or a pattern of files.") String fixed,

        @Doc("Each column with its width. A list of widths is named by `columns`, or by the header.")
        Widths widths,

        @Doc("What a width counts. In `bytes` of GBK a Chinese character is 2 wide.") @Default("characters")
        Ruler.Unit unit,

        @Doc("Whether the first line is a header. By default it is one if it repeats the columns' names, or if the"
                + " route gives none.")
        @Nullable
        Boolean header,

        @Doc("How many lines stand above the table.") @Default("0") @AtLeast(0)
        long skip,

        @Doc("How many rows at the end are not part of the table.") @Default("0") @AtLeast(0)
        int skipLast,

        @Doc("Whether a line may end early, with null in the columns that it lacks.") @Default("false")
        boolean shortLines,

        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return fixed;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        return List.of(new Table(null, () -> rows(input, stage)));
    }

    private Rows rows(Input input, Stage stage) {
        Charset charset = options.charset(stage.run());
        LineFile file = new LineFile(input, charset, skip, stage);
        LineFile.Lines head = file.peek();
        List<String> names = widths.names().stream().map(ColumnName::name).toList();
        if (names.isEmpty() && options.columns() != null && !Boolean.TRUE.equals(header)) {
            names = options.columns().plainNames();
            widths.requireFor(names);
        }
        List<String> numbered = IntStream.rangeClosed(1, widths.sizes().size())
                .mapToObj(number -> "column" + number)
                .toList();
        if (head.size() > 0 && !Boolean.FALSE.equals(header)) {
            List<@Nullable String> first = new ArrayList<>();
            new FixedCutter(this, numbered, charset, true)
                    .cut(head.text().take(new int[1]), new Faults())
                    .forEach(cell -> first.add(cell.text(0)));
            if (header != null || names.isEmpty() || names.toString().equalsIgnoreCase(first.toString())) {
                file.skipPast(head.places()[0]);
                names = names.isEmpty() ? Headers.named(first, input.name(), stage.run()) : names;
            }
        }
        names = names.isEmpty() ? numbered : names;
        return file.rows(Schema.ofCells(names), skipLast, new FixedCutter(this, names, charset, shortLines));
    }

    @Override
    public Parting parting(Run run) {
        return Parting.FILES;
    }
}
