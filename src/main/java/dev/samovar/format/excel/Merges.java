package dev.samovar.format.excel;

import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Carries the value of each merged area, which a sheet stores in its first cell alone, to the rows that it covers. */
final class Merges {
    private static final int MOST = 2_000_000;

    private final List<Area> areas;
    private final List<Open> open = new ArrayList<>();
    private int next;

    private record Open(Area area, byte[] value, Type type) {}

    /** An area, and its value as a span of the block at hand. */
    record Fill(Area area, long span) {}

    Merges(List<Area> areas) {
        this.areas = new ArrayList<>(areas);
        this.areas.sort(Comparator.comparingInt(Area::top));
    }

    /** Adds to the areas of a sheet, which are held in memory. */
    static void add(Area area, List<Area> areas) {
        if (areas.size() == MOST) {
            throw Damage.pastLimit("there are more merged areas than the limit of " + Words.number(MOST) + ".");
        }
        areas.add(area);
    }

    /** What is to be filled in from the end of the block before to the end of this one. Blocks must come in order. */
    List<Fill> in(CellBlock block) {
        if (block.rows() == 0 || (open.isEmpty() && next == areas.size())) {
            return List.of();
        }
        List<Fill> fills = new ArrayList<>();
        int last = block.number(block.rows() - 1);
        open.forEach(merge -> fills.add(new Fill(merge.area(), block.adopt(merge.value(), merge.type()))));
        open.removeIf(merge -> merge.area().bottom() <= last);
        for (; next < areas.size() && areas.get(next).top() <= last; next++) {
            Area area = areas.get(next);
            long span = block.find(area.top(), area.left());
            if (TextColumn.lengthOf(span) > 0) {
                fills.add(new Fill(area, span));
                if (area.bottom() > last) {
                    open.add(new Open(area, block.copyOf(span), TextColumn.markOf(span)));
                }
            }
        }
        return fills;
    }

    /** Whether some area covers both this row and the next. */
    boolean joinsNext(long row) {
        return areas.stream().anyMatch(area -> area.top() <= row && area.bottom() > row);
    }
}
