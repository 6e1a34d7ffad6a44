package dev.samovar.format.xml;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Utf8;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.RecordRows;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.BufferedReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The reading of one file. */
final class XmlFile {
    private static final Pattern DECLARATION = Pattern.compile("^\\s*<\\?xml[^>]*?encoding\\s*=\\s*[\"']([^\"'>]+)");

    private final Input input;
    private final Charset charset;
    private final Stage stage;

    /** What passes over the file have found out; the shape is not used where there are fields. */
    private record Learnt(XmlQuery path, Shape shape, List<String> names) {}

    XmlFile(Input input, ReadOptions options, Stage stage) {
        this.input = input;
        this.charset = Documents.charset(input, DECLARATION, options, stage.run());
        this.stage = stage;
    }

    Rows rows(@Nullable XmlQuery path, Map<ColumnName, XmlQuery> fields) {
        Learnt learnt = input.learnt(Learnt.class, () -> learn(path, fields));
        Queries queries = new Queries(learnt.path(), fields);
        if (fields.isEmpty()) {
            BiConsumer<XmlRecords, Records> fill =
                    (cursor, records) -> learnt.shape().fill(cursor.element(), records);
            return RecordRows.of(learnt.names(), records(queries, learnt.names().size(), fill), stage);
        }
        return RecordRows.ofFields(learnt.names(), records(queries, fields.size(), queries::fill), input, stage);
    }

    /** Without fields, one may first appear in the last record, so the file is read beforehand. */
    private Learnt learn(@Nullable XmlQuery path, Map<ColumnName, XmlQuery> fields) {
        XmlQuery records = path != null ? path : findPath();
        Shape shape = new Shape(input.at(0));
        if (!fields.isEmpty()) {
            return new Learnt(records, shape, Documents.names(fields));
        }
        Queries queries = new Queries(records, fields);
        XmlRecords cursor = queries.recordsOf(open());
        while (cursor.next()) {
            shape.learn(cursor.element());
        }
        requireReached(cursor, queries);
        return new Learnt(records, shape, shape.settle());
    }

    private XmlQuery findPath() {
        Outline outline = Outline.of(open());
        List<String> paths = outline.candidates();
        if (paths.size() > 1) {
            throw Documents.severalLists(input.at(0), paths);
        }
        if (!outline.holdsOnly(paths.get(0))) {
            stage.run().say(input.name() + ": the records are " + paths.get(0) + "; the rest is not read.");
        }
        return XmlQuery.of(paths.get(0), Place.NOWHERE);
    }

    private RecordRows.Producer records(Queries queries, int width, BiConsumer<XmlRecords, Records> fill) {
        int source = stage.run().sourceNumber(input.name());
        return new RecordRows.Producer() {
            private @Nullable XmlRecords opened;

            @Override
            public @Nullable Supplier<Records> next() {
                XmlRecords cursor = opened != null ? opened : queries.recordsOf(open());
                opened = cursor;
                Records records = new Records(width, source, new ByteBuilder(0));
                while (!records.isFull() && cursor.next()) {
                    records.begin(cursor.line());
                    fill.accept(cursor, records);
                }
                requireReached(cursor, queries);
                return records.size() == 0 ? null : () -> records;
            }
        };
    }

    private void requireReached(XmlRecords cursor, Queries queries) {
        if (!cursor.hasReached()) {
            throw Documents.noMatch(
                    input.at(0), queries.path().text(), Outline.of(open()).groups());
        }
    }

    private XmlText open() {
        return new XmlText(
                input.openText(charset),
                input.name(),
                fault -> fault instanceof CharConversionException ? notText() : input.unreadable(fault));
    }

    /** Woodstox decodes ahead of where it parses, so the line must be looked for. */
    private Failure notText() {
        long line = 1;
        try (Reader text = new BufferedReader(new InputStreamReader(input.openText(charset), StandardCharsets.UTF_8))) {
            for (int character = text.read(); character > 0 && character < '\uFFFD'; character = text.read()) {
                line += character == '\n' ? 1 : 0;
            }
        } catch (IOException e) {
            return input.unreadable(e);
        }
        return Utf8.notText(input.at(line), "", charset);
    }
}
