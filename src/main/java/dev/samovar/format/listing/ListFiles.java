package dev.samovar.format.listing;

import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.Verdicts;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Makes a row for each file in the folder that a row names, in the order of their paths.",
        details =
                "A row whose folder has no such file is dropped. Where `include` is null or empty, a row stands for the path"
                        + " itself, if that exists. `file-info` adds sizes and times.",
        example = "list-files: {folder: inbox, include: \"'.*[.]csv'\", into: file}")
public record ListFiles(
        @Doc("An expression for the folder.") Formula folder,

        @Doc("An expression for a regular expression, which a file's whole name must match.") @Default("\"'.*'\"")
        Formula include,

        @Doc("The same, for names to leave out.") @Default("\"''\"")
        Formula exclude,

        @Doc("Whether folders within the folder are searched too.") @Default("false")
        boolean deep,

        @Doc("What to list.") @Default("files") Entries take,

        @Doc("The column for the full path.") @Default("path")
        ColumnName into)
        implements Step {
    /** The entries of a folder that count. */
    public enum Entries {
        FILES,
        FOLDERS,
        ALL
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        List<Expression> options = Stream.of(folder, include, exclude)
                .map(stage.scope(input.schema())::bind)
                .toList();
        int position = input.schema().positionFor(into);
        return input.map(input.schema().with(into, Type.TEXT), (batch, ledger) -> {
            Verdicts verdicts = stage.judge(batch, ledger);
            List<Column> values = options.stream()
                    .map(option -> option.evaluate(batch, verdicts))
                    .toList();
            Selection sources = new Selection(batch.size());
            ColumnBuilder paths = ColumnBuilder.of(Type.TEXT, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                try {
                    Path start = FileInfo.locate(values.get(0).text(row), stage.run());
                    List<Path> found = start == null || verdicts.hasFailed(row)
                            ? List.of()
                            : list(start, values.get(1).text(row), values.get(2).text(row));
                    for (Path file : found) {
                        sources.add(row);
                        paths.add(file.toString());
                    }
                    if (!verdicts.hasFailed(row)) {
                        ledger.later(found.isEmpty() ? () -> stage.dropped(1) : () -> stage.added(found.size() - 1));
                    }
                } catch (PatternSyntaxException e) {
                    verdicts.fail(row, "", Words.quote(e.getPattern()) + " is not a regular expression");
                }
            }
            return batch.select(sources.toArray()).with(position, paths.build());
        });
    }

    private List<Path> list(Path start, @Nullable String wanted, @Nullable String unwanted) {
        if (wanted == null || wanted.isEmpty() || !Files.isDirectory(start)) {
            return (wanted == null || wanted.isEmpty()) && Files.exists(start) ? List.of(start) : List.of();
        }
        Predicate<String> fits = Pattern.compile(wanted)
                .asMatchPredicate()
                .and(Pattern.compile(unwanted == null ? "" : unwanted)
                        .asMatchPredicate()
                        .negate());
        // The dot makes it enter a folder that is a link.
        try (Stream<Path> all = Files.walk(start.resolve("."), deep ? Integer.MAX_VALUE : 1)) {
            return all.skip(1)
                    .map(Path::normalize)
                    .filter(file -> fits.test(String.valueOf(file.getFileName())))
                    .filter(file -> take == Entries.ALL || Files.isDirectory(file) == (take == Entries.FOLDERS))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw Failure.cannot("list " + start, e instanceof IOException cause ? cause : new IOException(e));
        }
    }
}
