package dev.samovar.format.lines;

import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.expression.LinePattern;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.Faults;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.problem.Failure;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.util.List;

@Kind(
        summary = "Reads lines of text, and cuts each with a regular expression.",
        example = "{log: data-in/access.log, pattern: '^(?<path>\\S+) (?<status>\\d+)$'}",
        details = "The pattern may match anywhere in a line; `^` and `$` tie it to the ends. A line that does not match"
                + " is a row error, and a group that matches nothing is null. Blank lines are skipped.")
public record LogSource(
        @Doc("The file, or a pattern of files.") String log,

        @Doc("A regular expression whose named groups are the columns.")
        LinePattern pattern,

        @Doc("How many lines at the start are not read.") @Default("0") @AtLeast(0)
        long skip,

        @Doc("How many lines at the end are not read.") @Default("0") @AtLeast(0)
        int skipLast,

        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return log;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        LineFile file = new LineFile(input, options.charset(stage.run()), skip, stage);
        Schema schema = Schema.ofCells(pattern.names());
        return List.of(new Table(
                null, () -> file.rows(schema, skipLast, (lines, faults) -> cut(lines, faults, input))));
    }

    private List<TextColumn> cut(TextColumn lines, Faults faults, Input input) {
        RowErrors errors = RowErrors.of(
                (row, column, reason) -> faults.add(row, column, reason, lines.string(row)), (row, column, reason) -> {
                    throw new Failure(input.at(0), reason + ".", "");
                });
        return LineFile.cells(lines, pattern.cut(lines, errors), pattern.names().size());
    }

    @Override
    public Parting parting(Run run) {
        return Parting.FILES;
    }
}
