package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Type;
import dev.samovar.format.Input;
import dev.samovar.format.Layout;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workbook in the XML of Excel 2003, which many programs still export as .xls. One pass finds the sheets. */
final class XmlSpreadsheet implements Workbook {
    private static final long BOOK = XmlCursor.name("Workbook");
    private static final long STYLE = XmlCursor.name("Style");
    private static final long FORMAT = XmlCursor.name("NumberFormat");
    private static final long SHEET = XmlCursor.name("Worksheet");
    private static final long VISIBLE = XmlCursor.name("Visible");
    private static final long ROW = XmlCursor.name("Row");
    private static final long CELL = XmlCursor.name("Cell");
    private static final long DATA = XmlCursor.name("Data");
    private static final long COMMENT = XmlCursor.name("Comment");
    private static final int CELL_BYTES = 32;

    private final Input input;
    private final Charset charset;
    private final Map<String, NumberShape> shapes = new HashMap<>();
    private final List<Tab> tabs = new ArrayList<>();
    private String style = "";
    private boolean closed;

    XmlSpreadsheet(Input input, Charset charset) {
        this.input = input;
        this.charset = charset;
        blocks().forEachTag(this::outline);
        if (!closed) {
            throw new Damage("its XML is cut off");
        }
    }

    private XmlBlocks blocks() {
        return new XmlBlocks(input.openText(charset), "Row", Long.MAX_VALUE);
    }

    private void outline(XmlCursor xml) {
        if (xml.opens(STYLE)) {
            style = xml.attributes("ID").getOrDefault("ID", "");
        } else if (xml.opens(FORMAT)) {
            String code = xml.attributes("Format").getOrDefault("Format", "");
            shapes.put(style, NumberShape.of(0, code.endsWith(" Time") ? "h" : code.endsWith(" Date") ? "d" : code));
        } else if (xml.opens(SHEET)) {
            int index = tabs.size();
            tabs.add(new Tab(xml.attributes("Name").getOrDefault("Name", ""), false, () -> open(index)));
        } else if (xml.opens(VISIBLE) && !tabs.isEmpty()) {
            ByteBuilder state = new ByteBuilder(0);
            xml.text(state);
            Tab last = tabs.remove(tabs.size() - 1);
            tabs.add(new Tab(last.name(), state.toString().contains("Hidden"), last.opener()));
        }
        closed |= xml.closes(BOOK);
    }

    @Override
    public List<Tab> tabs() {
        return tabs;
    }

    /** A cell says itself how far it is merged, so a pass over the cells comes first. */
    private Reader open(int index) {
        Pass first = new Pass(index, List.of());
        Supplier<CellBlock> block;
        do {
            block = first.next(XmlBlocks.USUAL_BYTES / CELL_BYTES);
        } while (block != null);
        return new Pass(index, first.found);
    }

    private final class Pass implements Reader {
        private final XmlBlocks blocks = blocks();
        private final List<Area> merged;
        private final List<Area> found = new ArrayList<>();
        private int sheetsAhead;
        private int row;
        private int column;

        Pass(int index, List<Area> merged) {
            this.sheetsAhead = index + 1;
            this.merged = merged;
        }

        @Override
        public List<Area> merged() {
            return merged;
        }

        @Override
        public @Nullable Supplier<CellBlock> next(int cells) {
            XmlBlocks.Block xml = blocks.next(cells * CELL_BYTES);
            if (xml == null) {
                return null;
            }
            CellBlock block = xml.parse(cursor -> parse(cursor, new CellBlock(cells)));
            return () -> block;
        }

        private CellBlock parse(XmlCursor xml, CellBlock block) {
            while (xml.next()) {
                if (xml.opens(SHEET)) {
                    sheetsAhead--;
                } else if (sheetsAhead == 0 && xml.opens(ROW)) {
                    Map<String, String> attributes = xml.attributes("Index", "Span");
                    row = number(attributes, "Index", row + 1);
                    block.startRow();
                    block.numberRow(row);
                    row += number(attributes, "Span", 0);
                    column = 0;
                } else if (sheetsAhead == 0 && xml.opens(CELL)) {
                    cell(xml, block);
                }
            }
            return block;
        }

        private void cell(XmlCursor xml, CellBlock block) {
            Map<String, String> attributes = xml.attributes("Index", "StyleID", "MergeAcross", "MergeDown");
            int left = Math.max(0, number(attributes, "Index", column + 1) - 1);
            int right = Math.min(Layout.MOST_COLUMNS - 1, left + number(attributes, "MergeAcross", 0));
            int bottom = row + number(attributes, "MergeDown", 0);
            if (right > left || bottom > row) {
                Merges.add(new Area(row, left, bottom, right), found);
            }
            column = Math.max(left, right) + 1;
            boolean inComment = false;
            for (boolean more = !xml.isEmpty(); more && xml.nextWithin(CELL); ) {
                if (xml.opens(COMMENT) || xml.closes(COMMENT)) {
                    inComment = xml.opens(COMMENT) && !xml.isEmpty();
                } else if (xml.opens(DATA) && !inComment) {
                    data(xml, shapes.getOrDefault(attributes.get("StyleID"), NumberShape.PLAIN), left, block);
                }
            }
        }

        private void data(XmlCursor xml, NumberShape shape, int at, CellBlock block) {
            String kind = xml.attributes("Type").getOrDefault("Type", "");
            ByteBuilder out = block.bytes();
            int start = out.size();
            for (boolean more = !xml.isEmpty(); more; more = xml.nextWithin(DATA)) {
                xml.textAfter(out);
            }
            if (out.size() > start) {
                Type type = switch (kind) {
                    case "Number" ->
                        new CellNumbers(false).respell(out, start, shape.digits() > 0 ? shape : NumberShape.PLAIN);
                    case "DateTime" -> CellNumbers.respellIso(out, start, shape);
                    case "Boolean" -> CellNumbers.respellBoolean(out, start);
                    default -> Type.TEXT;
                };
                block.endCell(at, type);
            }
        }
    }

    private static int number(Map<String, String> attributes, String name, int otherwise) {
        String digits = attributes.get(name);
        if (digits != null && !digits.matches("\\d{1,7}")) {
            throw new Damage("a cell has a broken reference");
        }
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
