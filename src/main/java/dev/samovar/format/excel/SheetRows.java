package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.format.Faults;
import dev.samovar.format.Grid;
import dev.samovar.format.Grid.Line;
import dev.samovar.format.excel.Merges.Fill;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A block of cells that knows its place in the sheet, and lays them out in rows.
 *
 * @param previous the number of the last row before it that holds something
 */
record SheetRows(CellBlock block, int previous, List<Fill> fills) {
    /**
     * Where the rows of a table lie.
     *
     * @param area what is read
     * @param left the column of the table's first, which is further right if the sheet has an empty margin
     * @param source the run's number for the sheet
     */
    record Frame(Area area, int left, Schema schema, int source) {}

    boolean reaches(int number) {
        return block.rows() > 0 && block.number(block.rows() - 1) >= number;
    }

    /** Adds the rows in the area that are not empty, up to a head's worth, and returns how many columns they use. */
    int addLines(Area area, List<Line> lines) {
        int width = 0;
        for (int row = 0; row < block.rows() && lines.size() < Grid.HEAD_ROWS; row++) {
            int number = block.number(row);
            List<@Nullable String> cells = new ArrayList<>();
            for (int cell = block.firstCell(row); cell < block.firstCell(row + 1); cell++) {
                int column = block.column(cell);
                if (column >= area.left() && column <= area.right() && !TextColumn.isNullSpan(block.span(cell))) {
                    set(cells, column - area.left(), block.text(block.span(cell)));
                }
            }
            int filled = new Line(number, cells).filled();
            if (number >= area.top() && number <= area.bottom() && filled > 0) {
                width = Math.max(width, cells.size());
                fillLine(number, area, cells);
                lines.add(new Line(number, cells, filled));
            }
        }
        return width;
    }

    private void fillLine(int number, Area area, List<@Nullable String> cells) {
        for (Fill fill : fills) {
            if (fill.area().top() <= number && number <= fill.area().bottom()) {
                String text = block.text(fill.span());
                int last = Math.min(fill.area().right(), area.right()) - area.left();
                for (int position = Math.max(0, fill.area().left() - area.left()); position <= last; position++) {
                    if (position >= cells.size() || cells.get(position) == null) {
                        set(cells, position, text);
                    }
                }
            }
        }
    }

    private static void set(List<@Nullable String> cells, int position, String text) {
        while (cells.size() <= position) {
            cells.add(null);
        }
        cells.set(position, text);
    }

    /** The rows in the table, as a grid hands them over. Empty ones between them are nulls of one column, or counted. */
    Batch batch(Frame frame, IntConsumer emptyRows) {
        Area area = frame.area();
        int source = frame.source();
        int width = frame.schema().size();
        int first = 0;
        int end = block.rows();
        while (first < end && block.number(first) < area.top()) {
            first++;
        }
        while (end > first && block.number(end - 1) > area.bottom()) {
            end--;
        }
        int top = Math.max(previous + 1, area.top());
        int gaps = 0;
        for (int row = first, expected = top; row < end; expected = Math.max(expected, block.number(row++) + 1)) {
            gaps += Math.max(0, block.number(row) - expected);
        }
        int size = end - first + (width == 1 ? gaps : 0);
        if (width > 1 && gaps > 0) {
            emptyRows.accept(gaps);
        }
        long[] places = new long[size];
        long[] spans = new long[size * width];
        Faults faults = new Faults();
        for (int row = first, at = 0, expected = top; row < end; row++, at++) {
            while (width == 1 && expected < block.number(row)) {
                places[at++] = Origins.place(source, expected++);
            }
            expected = Math.max(expected, block.number(row) + 1);
            places[at] = Origins.place(source, block.number(row));
            layOut(row, frame, spans, at, faults);
        }
        fillMerged(frame, places, spans);
        List<TextColumn> columns = new ArrayList<>(width);
        for (int position = 0; position < width; position++) {
            columns.add(new TextColumn(Type.CELL, size, block.bytes().array(), spans, position, width));
        }
        return faults.attachTo(Batch.read(size, columns, places));
    }

    private void layOut(int row, Frame frame, long[] spans, int at, Faults faults) {
        int width = frame.schema().size();
        for (int cell = block.firstCell(row), end = block.firstCell(row + 1); cell < end; cell++) {
            int position = block.column(cell) - frame.left();
            long span = block.span(cell);
            if (position >= 0 && position < width && TextColumn.markOf(span) != CellBlock.UNCALCULATED) {
                spans[at * width + position] = span;
            } else {
                judge(row, cell, frame, at, faults);
            }
        }
    }

    /** A cell that has no place in the table is a fault, unless a range leaves it out. */
    private void judge(int row, int cell, Frame frame, int at, Faults faults) {
        int column = block.column(cell);
        if (column < frame.area().left() || column > frame.area().right()) {
            return;
        }
        Schema schema = frame.schema();
        int position = column - frame.left();
        String name = CellNames.of(column, block.number(row));
        String text = block.text(block.span(cell));
        if (position >= 0 && position < schema.size()) {
            String reason = "the formula in " + name + " was saved without its result. Open the workbook in Excel and"
                    + " save it again";
            faults.add(at, schema.field(position).name(), reason, null);
        } else if (!TextColumn.strip(text).isEmpty()) {
            String reason = "the cell " + name + " holds " + Words.quote(text) + " but is under no column's name. Name"
                    + " its column, or leave it out with  range: " + CellNames.letters(frame.left()) + ":"
                    + CellNames.letters(frame.left() + schema.size() - 1);
            faults.add(at, "", reason, wholeRow(row));
        }
    }

    private String wholeRow(int row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int cell = block.firstCell(row); cell < block.firstCell(row + 1); cell++) {
            set(cells, block.column(cell), block.text(block.span(cell)));
        }
        TextColumn texts = TextColumn.ofCells(cells);
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < cells.size(); position++) {
            columns.add(texts.repeated(position, 1));
        }
        return Origins.commaSeparated(columns, 0);
    }

    /** A row with no value of its own stays empty: it is only the lower part of a tall row. */
    private void fillMerged(Frame frame, long[] places, long[] spans) {
        if (fills.isEmpty()) {
            return;
        }
        int width = frame.schema().size();
        boolean[] filled = new boolean[places.length];
        for (int at = 0; at < spans.length; at++) {
            filled[at / width] |= width == 1 || !TextColumn.isNullSpan(spans[at]);
        }
        for (Fill fill : fills) {
            int found = Arrays.binarySearch(
                    places, Origins.place(frame.source(), fill.area().top()));
            int from = Math.max(0, fill.area().left() - frame.left());
            int to = Math.min(width - 1, fill.area().right() - frame.left());
            for (int row = found < 0 ? ~found : found;
                    row < places.length
                            && Origins.lineOf(places[row]) <= fill.area().bottom();
                    row++) {
                for (int at = row * width + from; filled[row] && at <= row * width + to; at++) {
                    spans[at] = TextColumn.isNullSpan(spans[at]) ? fill.span() : spans[at];
                }
            }
        }
    }
}
