package dev.samovar.format.excel;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Turnstile;
import dev.samovar.format.Grid;
import dev.samovar.format.Layout;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The cells of one sheet within a range. Blocks of rows are parsed on all cores; numbering and merges take turns. */
final class SheetGrid implements Grid {
    private static final int HEAD_CELLS = 256;
    private static final int BLOCK_CELLS = 16_384;

    /** A batch has a place for every column of every row, even if each row has but one cell. */
    private static final int BATCH_PLACES = 1 << 20;

    private final Workbook.Reader reader;
    private final Area range;
    private final Layout layout;
    private final String name;
    private final Stage stage;
    private final Merges merges;
    private final Turnstile turnstile = new Turnstile();
    private final Queue<SheetRows> held = new ArrayDeque<>();
    private List<Line> head = List.of();
    private int left;
    private int lastNumber;
    private int lastFilled;
    private volatile boolean ended;

    SheetGrid(Workbook.Reader reader, Area range, Layout layout, String name, Stage stage) {
        this.reader = reader;
        this.range = range;
        this.layout = layout;
        this.name = name;
        this.stage = stage;
        this.merges = new Merges(reader.merged());
        this.left = range.left();
    }

    @Override
    public List<Line> head(long skip) {
        Area area = from(skip + 1);
        List<Line> lines = new ArrayList<>();
        int width = range.right() == Area.OPEN ? 0 : range.right() - range.left() + 1;
        for (Supplier<SheetRows> next; lines.size() < HEAD_ROWS && (next = next(HEAD_CELLS)) != null; ) {
            SheetRows rows = next.get();
            if (rows.reaches(area.top())) {
                held.add(rows);
                width = Math.max(width, rows.addLines(area, lines));
            }
        }
        int margin = layout.header() && range.equals(Area.WHOLE_SHEET) ? marginOf(lines) : 0;
        left += margin;
        head = new ArrayList<>();
        for (Line line : lines) {
            head.add(trimmed(line, margin, width));
        }
        return head;
    }

    private Area from(long top) {
        return new Area(
                (int) Math.min(Area.OPEN, Math.max(top, range.top())), range.left(), range.bottom(), range.right());
    }

    /** How many columns are empty at the left of the table. A title above it may well stand in them. */
    private int marginOf(List<Line> lines) {
        int most = lines.stream().mapToInt(Line::filled).max().orElse(0);
        return lines.stream()
                .dropWhile(line -> layout.skip() == null && line.filled() * 2 < most)
                .mapToInt(SheetGrid::firstFilled)
                .min()
                .orElse(0);
    }

    private static int firstFilled(Line line) {
        int position = 0;
        while (line.cells().get(position) == null) {
            position++;
        }
        return position;
    }

    private static Line trimmed(Line line, int margin, int width) {
        @Nullable String[] cells = new String[width - margin];
        for (int from = Math.min(margin, firstFilled(line)), to = 0; to < cells.length; from++, to++) {
            cells[to] = from < line.cells().size() ? line.cells().get(from) : null;
        }
        return new Line(line.number(), Arrays.asList(cells), line.filled());
    }

    private @Nullable Supplier<SheetRows> next(int cells) {
        Supplier<CellBlock> parser = ended ? null : read(cells);
        if (parser == null) {
            ended = true;
            return null;
        }
        long ticket = turnstile.ticket();
        return () -> turnstile.pass(ticket, () -> {
            CellBlock block = Damage.naming(name, parser);
            return () -> inTurn(block);
        });
    }

    private @Nullable Supplier<CellBlock> read(int cells) {
        try {
            return reader.next(cells);
        } catch (Damage damage) {
            throw damage.in(name);
        }
    }

    private SheetRows inTurn(CellBlock block) {
        lastNumber = block.follow(lastNumber);
        if (lastNumber > range.bottom()) {
            ended = true;
        }
        SheetRows rows = new SheetRows(block, lastFilled, merges.in(block));
        lastFilled = block.rows() == 0 ? lastFilled : block.number(block.rows() - 1);
        return rows;
    }

    @Override
    public Rows rows(Schema schema, long firstLine) {
        if (layout.header() && layout.skip() == null) {
            refuseHeaderOfTwoRows(firstLine - 1);
        }
        Area area = from(Math.max(firstLine, head.get(0).number()));
        SheetRows.Frame frame =
                new SheetRows.Frame(area, left, schema, stage.run().sourceNumber(name));
        int cells = Math.min(BLOCK_CELLS, BATCH_PLACES / schema.size());
        return new Rows(schema, () -> {
            SheetRows early = held.poll();
            Supplier<SheetRows> rows = early != null ? () -> early : next(cells);
            return rows == null
                    ? null
                    : ledger -> rows.get().batch(frame, gaps -> ledger.later(() -> stage.dropped(gaps)));
        });
    }

    /** Its lower row would pass for data. */
    private void refuseHeaderOfTwoRows(long header) {
        if (merges.joinsNext(header) && head.stream().anyMatch(line -> line.number() == header + 1)) {
            throw new Failure(
                    new Place(name, header),
                    "the header has cells that are merged with those of row " + (header + 1)
                            + ", so it is unclear which row names the columns.",
                    "For the lower one, which gets the merged names too, give the source  skip: " + header);
        }
    }
}
