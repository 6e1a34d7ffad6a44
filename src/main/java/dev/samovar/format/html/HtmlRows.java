package dev.samovar.format.html;

import dev.samovar.data.TextColumn;
import dev.samovar.format.Grid;
import dev.samovar.format.Input;
import dev.samovar.format.Layout;
import dev.samovar.format.document.Documents;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The rows of a table one after another, with every cell that spans rows or columns filled in. */
final class HtmlRows implements Iterator<Grid.Line> {
    /** Browsers take no more. */
    private static final int WIDEST_SPAN = 1000;

    private final List<Element> rows;
    private final Input input;
    private final List<Above> above = new ArrayList<>();
    private int number;

    /** The last cell that was put in a column, and the last row that it covers. */
    private record Above(@Nullable String text, long lastRow) {}

    HtmlRows(List<Element> rows, Input input) {
        this.rows = rows;
        this.input = input;
    }

    /** The table's own rows, as a browser shows them: the footer comes last wherever it is written. */
    static List<Element> rowsOf(Element table) {
        List<Element> rows = new ArrayList<>();
        List<Element> footer = new ArrayList<>();
        for (Element section : table.children()) {
            for (Element row : section.nameIs("tr") ? List.of(section) : section.children()) {
                if (row.nameIs("tr")) {
                    (section.nameIs("tfoot") ? footer : rows).add(row);
                }
            }
        }
        rows.addAll(footer);
        return rows;
    }

    @Override
    public boolean hasNext() {
        return number < rows.size();
    }

    @Override
    public Grid.Line next() {
        Element row = rows.get(number);
        if (number > 0 && !Objects.equals(row.parent(), rows.get(number - 1).parent())) {
            above.clear();
        }
        number++;
        int column = 0;
        int filled = 0;
        for (Element cell : row.children()) {
            if (cell.nameIs("td") || cell.nameIs("th")) {
                while (column < above.size() && above.get(column).lastRow() >= number) {
                    column++;
                }
                String text = TextColumn.strip(cell.text());
                filled += text.isEmpty() ? 0 : 1;
                column = place(cell, text.isEmpty() ? null : text, column);
            }
        }
        List<@Nullable String> cells = new ArrayList<>();
        for (Above cell : above) {
            cells.add(cell.lastRow() >= number ? cell.text() : null);
        }
        return new Grid.Line(number, cells, filled);
    }

    /** Returns the column after the cell. */
    private int place(Element cell, @Nullable String text, int first) {
        int rowSpan = span(cell, "rowspan");
        Above placed = new Above(text, rowSpan == 0 ? Long.MAX_VALUE : number + rowSpan - 1L);
        int end = first + Math.max(1, Math.min(WIDEST_SPAN, span(cell, "colspan")));
        if (end > Layout.MOST_COLUMNS) {
            throw Documents.tooWide(input.at(number));
        }
        for (int column = first; column < end; column++) {
            if (column == above.size()) {
                above.add(placed);
            } else {
                above.set(column, placed);
            }
        }
        return end;
    }

    private static int span(Element cell, String attribute) {
        String written = cell.attr(attribute).strip();
        return !written.isEmpty() && written.matches("\\d{1,9}") ? Integer.parseInt(written) : 1;
    }
}
