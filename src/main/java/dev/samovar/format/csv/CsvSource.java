package dev.samovar.format.csv;

import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.DeclaredColumns;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.Layout;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads delimited text: commas, tabs, semicolons, pipes or any other delimiter.",
        example = "{csv: data-in/people/*.csv, encoding: GB18030, columns: {age: integer}}",
        details = "A row with too few cells, or with a value past the last column, is a row error. A quote that is"
                + " never closed and bytes that are not of the encoding end the run. A row holds at most 16 MiB.")
public record CsvSource(
        @Doc("The file, or a pattern of files.") String csv,

        @Doc("What stands between cells; `tab` is a tab. Without it, it is found from the first lines.") @Nullable
        String delimiter,

        @Doc("What stands around a cell that holds a delimiter or a line break, or `none`.") @Default("'\"'")
        String quote,

        @Doc(
                "Whether a row may have any number of cells. Those that it lacks are null, and those past the last column are left out.")
        @Default("false")
        boolean uneven,

        @Inline Layout layout,
        @Inline ReadOptions options)
        implements FileSource {
    public CsvSource {
        Dialect.of(delimiter == null ? "\t" : delimiter, quote);
    }

    @Override
    public String files() {
        return csv;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        CsvGrid grid = gridOf(input, stage.run());
        return List.of(new Table(null, () -> layout.read(grid, input.name(), options, stage)));
    }

    @Override
    public Parting parting(Run run) {
        Charset charset = options.charset(run);
        // In these, a byte below '0' or a semicolon is never part of another character.
        boolean plainMarks = charset.name().matches("GB.*|ISO-8859-.*|windows-125.|US-ASCII")
                && (quote + (delimiter == null ? "|" : delimiter)).matches("(none)?([\\t -/;]|tab)+");
        return layout.skipLast() == 0 && (charset.equals(StandardCharsets.UTF_8) || plainMarks)
                ? Parting.RECORDS
                : Parting.FILES;
    }

    /** The whole records from a position, at which one starts, up to a limit. Lines are counted from 1 there. */
    public Extent measure(Input input, long from, long limit, Stage stage) {
        CsvGrid grid = gridOf(input, stage.run());
        layout.read(grid, input.name(), options, stage);
        return grid.measure(from, limit);
    }

    private CsvGrid gridOf(Input input, Run run) {
        CsvGrid grid = new CsvGrid(input, options.charset(run), delimiter, quote, BlockReader.BLOCK_BYTES, run);
        if (uneven) {
            DeclaredColumns declared = layout.header() ? null : options.columns();
            grid.allowUneven(
                    declared == null ? Layout.MOST_COLUMNS : declared.names().size());
        }
        return grid;
    }
}
