package dev.samovar.format.lines;

import dev.samovar.data.Bytes;
import dev.samovar.data.TextColumn;
import dev.samovar.format.Faults;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Cuts the lines of a fixed-width file. */
final class FixedCutter implements LineFile.Cutter {
    private final List<String> names;
    private final int[] widths;
    private final int total;
    private final boolean shortLines;
    private final Ruler ruler;
    private final Ruler.Unit otherUnit;
    private final Ruler otherRuler;

    FixedCutter(FixedSource source, List<String> names, Charset charset, boolean shortLines) {
        this.names = names;
        this.widths = source.widths().toArray();
        this.total = Arrays.stream(widths).sum();
        this.shortLines = shortLines;
        this.ruler = new Ruler(source.unit(), charset);
        this.otherUnit = source.unit() == Ruler.Unit.BYTES ? Ruler.Unit.CHARACTERS : Ruler.Unit.BYTES;
        this.otherRuler = new Ruler(otherUnit, charset);
    }

    @Override
    public List<TextColumn> cut(TextColumn lines, Faults faults) {
        long[] spans = new long[lines.size() * widths.length];
        for (int row = 0; row < lines.size(); row++) {
            cutLine(lines, row, spans, faults);
        }
        return LineFile.cells(lines, spans, widths.length);
    }

    private void cutLine(TextColumn lines, int row, long[] spans, Faults faults) {
        byte[] bytes = lines.bytes();
        int end = lines.start(row) + lines.length(row);
        int at = lines.start(row);
        int last = widths.length - 1;
        for (int cell = 0; cell <= last; cell++) {
            int next = ruler.advance(bytes, at, end, widths[cell]);
            if (next < 0) {
                fault(lines, row, cell, "the column ends within a character", faults);
                return;
            }
            spans[row * widths.length + cell] = trimmed(bytes, at, next);
            boolean ends = next == end && (at < end || cell == 0);
            if (ends && (cell < last || ruler.measure(bytes, at, end) < widths[cell])) {
                judgeShort(lines, row, cell, faults);
            }
            at = next;
        }
        if (at < end && trimmed(bytes, at, end) != 0) {
            fault(lines, row, last, "the line goes on past the last column", faults);
        }
    }

    /** Editors strip the spaces at the end of a line; but a line that is whole in the other unit was cut wrongly. */
    private void judgeShort(TextColumn lines, int row, int lastCell, Faults faults) {
        int length = lengthIn(ruler, lines, row);
        if (length < total && lengthIn(otherRuler, lines, row) == total) {
            fault(lines, row, lastCell, "the line is too short", faults);
        } else if (!shortLines && length < total - widths[widths.length - 1]) {
            String remedy = ". If it is a footer, give the source  skip-last: 1  or else  short-lines: true";
            fault(lines, row, lastCell, "the line ends before the last column" + remedy, faults);
        }
    }

    private void fault(TextColumn lines, int row, int cell, String what, Faults faults) {
        String unit = otherUnit.name().toLowerCase(Locale.ROOT);
        String hint = lengthIn(otherRuler, lines, row) == total
                ? ". The widths fit it in " + unit + ": give the source  unit: " + unit
                : "";
        faults.add(row, names.get(cell), what + hint, lines.string(row));
    }

    private static int lengthIn(Ruler unit, TextColumn lines, int row) {
        return unit.measure(lines.bytes(), lines.start(row), lines.start(row) + lines.length(row));
    }

    /** Without ASCII and full-width spaces; 0 if nothing else is there. */
    private static long trimmed(byte[] bytes, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && (bytes[start] == ' ' || isWideSpace(bytes, start))) {
            start += bytes[start] == ' ' ? 1 : 3;
        }
        while (end > start && (bytes[end - 1] == ' ' || (end - start >= 3 && isWideSpace(bytes, end - 3)))) {
            end -= bytes[end - 1] == ' ' ? 1 : 3;
        }
        return start == end ? 0 : TextColumn.span(start, end - start);
    }

    private static boolean isWideSpace(byte[] bytes, int at) {
        return (Bytes.word(bytes, at) & 0xFFFFFF) == 0x8080E3;
    }
}
