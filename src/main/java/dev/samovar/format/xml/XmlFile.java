package dev.samovar.format.xml;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Utf8;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.RecordRows;
import dev.samovar.format.document.Records;
import dev.samovar.format.xml.Pieces.Piece;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.BufferedReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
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
        List<String> names = learnt.names();
        if (fields.isEmpty()) {
            BiConsumer<XmlRecords, Records> fill =
                    (cursor, records) -> learnt.shape().fill(cursor.element(), records);
            return RecordRows.of(names, new Filling(this, queries, names.size(), fill), stage);
        }
        Filling filling = new Filling(this, queries, names.size(), queries::fill);
        return RecordRows.ofFields(names, filling, input, stage).then(() -> {
            requireReached(filling.hasReached(), queries);
            return Rows.of(Schema.ofCells(names), List.of());
        });
    }

    /** Without fields, one may first appear in the last record, so the file is read beforehand. */
    private Learnt learn(@Nullable XmlQuery path, Map<ColumnName, XmlQuery> fields) {
        if (!fields.isEmpty()) {
            return new Learnt(path != null ? path : findPath(), new Shape(input.at(0)), Documents.names(fields));
        }
        XmlQuery guess = path != null ? null : guessPath();
        Learning learning = guess == null ? null : new Learning(this, guess);
        if (learning == null || !learning.metOnlyRecords()) {
            learning = new Learning(this, path != null ? path : findPath());
        }
        requireReached(learning.hasReached(), learning.queries());
        return new Learnt(
                learning.queries().path(), learning.shape(), learning.shape().settle());
    }

    /** The records, if the file goes on as it begins. That saves a pass over it. */
    private @Nullable XmlQuery guessPath() {
        try (InputStream text = input.openText(charset)) {
            Piece start =
                    Objects.requireNonNull(new Pieces(input, text, Documents.DEEPEST, "", Integer.MAX_VALUE).next());
            String list = start.bounded() ? Outline.of(open(start)).onlyList() : null;
            return list == null ? null : XmlQuery.of(list, Place.NOWHERE);
        } catch (IOException e) {
            throw input.unreadable(e);
        }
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

    private void requireReached(boolean reached, Queries queries) {
        if (!reached) {
            throw Documents.noMatch(
                    input.at(0), queries.path().text(), Outline.of(open()).groups());
        }
    }

    Place place() {
        return input.at(0);
    }

    int sourceNumber() {
        return stage.run().sourceNumber(input.name());
    }

    Pieces pieces(Queries queries, int mostRecords) {
        return new Pieces(input, input.openText(charset), queries.levelsAbove(), queries.recordName(), mostRecords);
    }

    XmlText open() {
        return open(new Piece(input.openText(charset), 0, 0, false));
    }

    XmlText open(Piece piece) {
        return new XmlText(
                piece.bytes(),
                input.name(),
                piece.lineOffset(),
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
