package dev.samovar.format.excel;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileTarget;
import dev.samovar.format.Output;
import dev.samovar.format.WriteOptions;
import dev.samovar.format.excel.Book.Heading;
import dev.samovar.problem.Failure;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Writes an Excel workbook.",
        example = "{excel: data-out/people.xlsx, sheet: People, formats: {salary: \"#,##0.00\"}}",
        details =
                "Numbers, dates and booleans become cells of their type, under a bold and frozen header. Text is never"
                        + " a formula. What Excel cannot hold exactly is written as text: numbers of more than 15 digits, days"
                        + " before March 1900 and times finer than a millisecond. Text of more than 32,767 characters is a row"
                        + " error. When a sheet is full, the rows go on in a further one. Targets that name the same file"
                        + " write sheets of one workbook.")
public record ExcelTarget(
        @Doc("The file.") String excel,

        @Doc("The name of the sheet. The default is `Sheet1`.") @Nullable
        String sheet,

        @Doc("How Excel shows the numbers or dates of a column; the values stay what they are. `@` makes them text.")
        @Default("{}")
        Map<ColumnName, CellFormat> formats,

        @Inline WriteOptions options)
        implements FileTarget {
    /** A workbook with the names of its sheets so far. */
    private record Draft(Book book, SheetNames names) {
        void writeTo(OutputStream stream) throws IOException {
            book.write(names.inOrder(), stream);
        }
    }

    public ExcelTarget {
        if (sheet != null) {
            SheetNames.check(sheet);
        }
    }

    @Override
    public String path() {
        return excel;
    }

    @Override
    public void check(Schema schema, Stage stage) {
        FileTarget.super.check(schema, stage);
        headings(schema);
    }

    /** The workbook is written when all targets that share it have had their rows. */
    @Override
    public long write(Rows rows, Stage stage) {
        Run run = stage.run();
        Path file = run.resolve(excel).normalize();
        return fill(run.shared(List.of(Draft.class, file), Draft.class, () -> staged(file, run)), rows, stage);
    }

    private Draft staged(Path file, Run run) {
        Draft draft = start(run);
        Path staged = run.publication().stage(file, mode());
        run.publication().beforeCommit(() -> {
            try (OutputStream stream = Files.newOutputStream(staged)) {
                draft.writeTo(stream);
            } catch (IOException e) {
                throw Failure.cannot("write " + run.show(file), e);
            }
        });
        return draft;
    }

    @Override
    public long write(Rows rows, Output output, Stage stage) {
        Draft draft = start(stage.run());
        long written = fill(draft, rows, stage);
        try {
            draft.writeTo(output.stream());
        } catch (IOException e) {
            throw output.unwritable(e);
        }
        return written;
    }

    private Draft start(Run run) {
        return new Draft(new XlsxBook(run.spill()), new SheetNames());
    }

    private long fill(Draft draft, Rows rows, Stage stage) {
        return new SheetFilling(draft.book(), draft.names(), headings(rows.schema()), stage)
                .fill(rows, sheet != null ? sheet : draft.book().defaultSheet());
    }

    private List<Heading> headings(Schema schema) {
        List<Heading> headings = new ArrayList<>();
        schema.names().forEach(name -> headings.add(new Heading(name, null)));
        formats.forEach((column, format) -> {
            int position = schema.positionOf(column);
            headings.set(position, new Heading(schema.field(position).name(), format));
        });
        return headings;
    }
}
