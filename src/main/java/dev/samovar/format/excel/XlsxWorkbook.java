package dev.samovar.format.excel;

import dev.samovar.flow.Run;
import dev.samovar.flow.Workers;
import dev.samovar.format.Input;
import dev.samovar.format.excel.XlsxPackage.Link;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/** An .xlsx or .xlsm that is being read. */
final class XlsxWorkbook implements Workbook {
    private static final long SHEET = XmlCursor.name("sheet");
    private static final long PROPERTIES = XmlCursor.name("workbookPr");
    private static final long FORMATS = XmlCursor.name("numFmts");
    private static final long FORMAT = XmlCursor.name("numFmt");
    private static final long STYLES = XmlCursor.name("cellXfs");
    private static final long STYLE = XmlCursor.name("xf");

    private static final int UNPACKED_TWICE = 1 << 20;

    private final XlsxPackage parts;
    private final Run run;
    private final List<Link> links;
    private final List<Tab> tabs = new ArrayList<>();
    private final Input input;
    private boolean from1904;
    private SheetParser.@Nullable Context context;

    XlsxWorkbook(Input input, Run run) {
        this.parts = new XlsxPackage(input.asFile(), input.name(), run);
        this.run = run;
        this.input = input;
        String main = parts.find(parts.linksOf(""), "officeDocument", "xl/workbook.xml");
        if (main == null || main.endsWith(".bin") || parts.has("word/document.xml")) {
            String what = parts.has("content.xml")
                    ? "an OpenDocument file"
                    : parts.has("xl/workbook.bin") ? "a binary workbook (.xlsb)" : "an archive that holds no workbook";
            throw Workbooks.unsupported(input, what);
        }
        links = parts.linksOf(main);
        Map<String, Link> byId = new HashMap<>();
        links.forEach(link -> byId.put(link.id(), link));
        parts.forEachTag(main, xml -> {
            if (xml.opens(SHEET)) {
                Map<String, String> sheet = xml.attributes("name", "state", "id");
                addTab(sheet, byId.get(sheet.get("id")));
            } else if (xml.opens(PROPERTIES)) {
                from1904 |=
                        List.of("1", "true").contains(xml.attributes("date1904").getOrDefault("date1904", ""));
            }
        });
    }

    /** Charts and macros have tabs too. */
    private void addTab(Map<String, String> sheet, @Nullable Link link) {
        boolean hidden = !sheet.getOrDefault("state", "visible").equals("visible");
        if (link == null && !hidden) {
            throw new Damage("it lacks one of its sheets");
        }
        if (link != null && link.kind().equals("worksheet")) {
            tabs.add(new Tab(sheet.getOrDefault("name", ""), hidden, () -> open(link.path())));
        }
    }

    @Override
    public List<Tab> tabs() {
        return tabs;
    }

    private Reader open(String path) {
        // Reading a large sheet back from disk costs a fraction of unpacking it again.
        Path copy = parts.entry(path).getSize() > UNPACKED_TWICE ? run.scratchFile() : null;
        Future<XlsxSheet.Outline> outline = Workers.start(() -> outline(path, copy));
        if (context == null) {
            context = new SheetParser.Context(readStrings(), readShapes(), new CellNumbers(from1904));
        }
        double scale = (double) input.asFile().toFile().length()
                / Math.max(1, parts.entry(path).getSize());
        XlsxSheet.Outline known = Workers.join(outline);
        return new XlsxSheet(known, reopen(path, copy), context, position -> input.reached((long) (position * scale)));
    }

    private XlsxSheet.Outline outline(String path, @Nullable Path copy) {
        if (copy == null) {
            return new XlsxSheet.Outline(parts.open(path));
        }
        try (OutputStream kept = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
            return new XlsxSheet.Outline(new TeeInputStream(parts.open(path), kept));
        } catch (IOException e) {
            throw Failure.cannot("unpack " + input.name(), e);
        }
    }

    private InputStream reopen(String path, @Nullable Path copy) {
        try {
            return copy == null
                    ? parts.open(path)
                    : run.closeLater(Files.newInputStream(copy, StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw Failure.cannot("unpack " + input.name(), e);
        }
    }

    private SharedStrings readStrings() {
        String path = parts.find(links, "sharedStrings", "xl/sharedStrings.xml");
        SharedStrings strings =
                new SharedStrings(path == null ? 0 : parts.entry(path).getSize(), run.spill());
        if (path != null) {
            strings.read(parts.open(path));
        }
        return strings;
    }

    private List<NumberShape> readShapes() {
        String path = parts.find(links, "styles", "xl/styles.xml");
        Styles styles = new Styles();
        if (path != null) {
            parts.forEachTag(path, styles::take);
        }
        return styles.shapes;
    }

    /** Other lists in the part have elements of the same names, which no cell refers to. */
    private static final class Styles {
        private final Map<Integer, NumberShape> byFormat = new HashMap<>();
        private final List<NumberShape> shapes = new ArrayList<>();
        private boolean inFormats;
        private boolean inStyles;

        void take(XmlCursor xml) {
            if (xml.opens(FORMATS) || xml.closes(FORMATS)) {
                inFormats = xml.opens(FORMATS) && !xml.isEmpty();
            } else if (xml.opens(STYLES) || xml.closes(STYLES)) {
                inStyles = xml.opens(STYLES) && !xml.isEmpty();
            } else if (inFormats && xml.opens(FORMAT)) {
                Map<String, String> format = xml.attributes("numFmtId", "formatCode");
                byFormat.put(idOf(format), NumberShape.of(idOf(format), format.get("formatCode")));
            } else if (inStyles && xml.opens(STYLE)) {
                shapes.add(byFormat.computeIfAbsent(idOf(xml.attributes("numFmtId")), id -> NumberShape.of(id, null)));
            }
        }

        private static int idOf(Map<String, String> attributes) {
            try {
                return Integer.parseInt(attributes.getOrDefault("numFmtId", "0").strip());
            } catch (NumberFormatException notANumber) {
                throw new Damage("a style has a broken format");
            }
        }
    }
}
