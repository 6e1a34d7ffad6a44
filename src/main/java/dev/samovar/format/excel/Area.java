package dev.samovar.format.excel;

import dev.samovar.format.Layout;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells, with its edges included. Columns count from 0, and rows from 1. */
@Doc("a range of cells such as B3:F100")
public record Area(int top, int left, int bottom, int right) {
    /** The top of an area that names no rows. */
    static final int NO_TOP = 0;

    /** The bottom or right of an area that is open there. */
    static final int OPEN = Integer.MAX_VALUE;

    static final Area WHOLE_SHEET = new Area(NO_TOP, 0, OPEN, OPEN);

    private static final Pattern SPELLING =
            Pattern.compile("([A-Z]{1,3})?([1-9]\\d{0,8})?(?::([A-Z]{1,3})?([1-9]\\d{0,8})?)?");

    public static Area of(String text, Place place) {
        Area area = parse(text);
        if (area == null) {
            throw new Mistake(
                    place,
                    Words.quote(text) + " is not a range of cells.",
                    "Write one such as  B3:F100, or  B3:F  or  B3  to read on to the end.");
        }
        return area;
    }

    static @Nullable Area parse(String text) {
        Matcher edges = SPELLING.matcher(text.strip().replace("$", "").toUpperCase(Locale.ROOT));
        if (!edges.matches() || (edges.group(1) == null && edges.group(2) == null)) {
            return null;
        }
        Area area = new Area(
                edges.group(2) == null ? NO_TOP : Integer.parseInt(edges.group(2)),
                edges.group(1) == null ? 0 : CellNames.column(edges.group(1)),
                edges.group(4) == null ? OPEN : Integer.parseInt(edges.group(4)),
                edges.group(3) == null ? OPEN : CellNames.column(edges.group(3)));
        boolean inSheet = (area.right == OPEN ? area.left : area.right) < Layout.MOST_COLUMNS;
        return inSheet && area.top <= area.bottom && area.left <= area.right ? area : null;
    }
}
