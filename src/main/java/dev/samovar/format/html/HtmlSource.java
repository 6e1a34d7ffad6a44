package dev.samovar.format.html;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.Layout;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.HeapShare;
import dev.samovar.format.document.RecordRows;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads a table of a web page, or a row for each element that a selector finds.",
        example = "{html: data-in/prices.html, table: \"#prices\"}",
        details = "Cells are trimmed, and each run of white space becomes one space. A cell that spans rows or columns"
                + " fills them all, and a header of several rows gives names such as `2024 sales`. Rows are counted"
                + " within their table. The encoding is the one that the page declares, unless `encoding` is given."
                + " A page is held in memory, and may be as large as 1/40 of the Java heap; with `path`, which notes"
                + " the line of each element, 1/160.")
public record HtmlSource(
        @Doc("The file, or a pattern of files.") String html,

        @Doc("The CSS selector of the table. Several tables that it finds are read one after another. It is needed"
                + " only where the page has more than one.")
        @Nullable
        Css table,

        @Doc("In place of a table: the CSS selector of the elements that become rows.") @Nullable
        Css path,

        @Doc("With `path`: each column, with a CSS selector within the element. `a@href` takes an attribute, `@id` one"
                + " of the element itself, and `.` all its text. Several matches are joined by spaces.")
        @Default("{}")
        Map<ColumnName, CssField> fields,

        @Inline Layout layout,
        @Inline ReadOptions options)
        implements FileSource {
    private static final String REMEDY = "Split the page, or give the run more memory, as in  --memory 4g";
    private static final Pattern DECLARATION = Pattern.compile("(?i)<meta[^<>]*?charset\\s*=\\s*[\"']?([\\w.:-]+)");

    public HtmlSource {
        if (table != null && path != null) {
            throw new Mistake(Place.NOWHERE, "table and path cannot both be given.", "");
        }
        if ((path == null) != fields.isEmpty()) {
            throw new Mistake(
                    Place.NOWHERE, "path and fields go together.", "Give both, as in  path: li, fields: {name: b}");
        }
    }

    /** The one table of a page that came under another name, such as {@code .xls}. */
    public static List<Table> tableOf(Input input, Layout layout, ReadOptions options, Stage stage) {
        return new HtmlSource(input.name(), null, null, Map.of(), layout, options).read(input, stage);
    }

    @Override
    public String files() {
        return html;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        Document page = parse(input, stage.run());
        if (path != null) {
            List<Element> elements = path.in(page);
            if (elements.isEmpty()) {
                throw Documents.noMatch(input.at(0), path.text(), Selectors.ofRepeatedElements(page));
            }
            return List.of(new Table(null, () -> rows(elements.iterator(), input, stage)));
        }
        List<Table> tables = new ArrayList<>();
        for (Element found : Selectors.tables(page, table, input.at(0))) {
            HtmlGrid grid = new HtmlGrid(found, layout.header(), input, stage.run());
            tables.add(new Table(null, () -> layout.read(grid, input.name(), options, stage)));
        }
        return tables;
    }

    private Document parse(Input input, Run run) {
        Charset charset = Documents.charset(input, DECLARATION, options, run);
        String text = Documents.whole(input, charset, new HeapShare(path == null ? 40 : 160, REMEDY))
                .toString();
        // Browsers close whatever is left open, so only a page that closes nothing after a table is surely cut off.
        String lower = text.toLowerCase(Locale.ROOT);
        int lastEnd = Math.max(lower.lastIndexOf("</table"), lower.lastIndexOf("</body"));
        if (lower.lastIndexOf("<table") > Math.max(lastEnd, lower.lastIndexOf("</html"))) {
            throw Documents.cutOff(input.at(text.lines().count()));
        }
        return Jsoup.parse(text, "", Parser.htmlParser().setTrackPosition(path != null));
    }

    private Rows rows(Iterator<Element> elements, Input input, Stage stage) {
        int source = stage.run().sourceNumber(input.name());
        List<CssField> selectors = List.copyOf(fields.values());
        RecordRows.Producer producer = () -> {
            Records records = new Records(selectors.size(), source, new ByteBuilder(0));
            while (elements.hasNext() && !records.isFull()) {
                Element element = elements.next();
                records.begin(Math.max(0, element.sourceRange().start().lineNumber()));
                for (int column = 0; column < selectors.size(); column++) {
                    String value = selectors.get(column).valueIn(element);
                    if (value != null) {
                        records.set(column, value);
                    }
                }
            }
            return records.size() == 0 ? null : () -> records;
        };
        return RecordRows.ofFields(Documents.names(fields), producer, input, stage);
    }
}
