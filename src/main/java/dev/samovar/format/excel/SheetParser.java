package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Type;
import dev.samovar.problem.Words;
import java.util.List;

/** Reads the cells in one block of a sheet's XML. */
final class SheetParser {
    private static final long ROW = XmlCursor.name("row");
    private static final long CELL = XmlCursor.name("c");
    private static final long VALUE = XmlCursor.name("v");
    private static final long FORMULA = XmlCursor.name("f");
    private static final long INLINE = XmlCursor.name("is");
    private static final long REFERENCE = XmlCursor.name("r");
    private static final long STYLE = XmlCursor.name("s");
    private static final long KIND = XmlCursor.name("t");

    /** Excel stops at a million rows, but other programs write up to this many. */
    private static final int LAST_ROW = 1 << 24;

    private final Context context;
    private final XmlCursor xml;
    private final CellBlock block;
    private final ByteBuilder out;
    private boolean rowIsNumbered;
    private int column;

    /** What the cells of a workbook refer to; the shapes are by style. */
    record Context(SharedStrings strings, List<NumberShape> shapes, CellNumbers numbers) {}

    private enum Kind {
        NUMBER,
        SHARED,
        TEXT,
        BOOLEAN,
        ISO_DATE
    }

    SheetParser(Context context, XmlCursor xml, int expectedCells) {
        this.context = context;
        this.xml = xml;
        this.block = new CellBlock(expectedCells);
        this.out = block.bytes();
    }

    CellBlock parse() {
        while (true) {
            if (xml.nextIsUsualCell()) {
                cell();
            } else if (!nextOther()) {
                return block;
            }
        }
    }

    private boolean nextOther() {
        if (!xml.next()) {
            return false;
        }
        if (xml.opens(CELL)) {
            cell();
        } else if (xml.opens(ROW)) {
            row();
        }
        return true;
    }

    private void row() {
        block.startRow();
        column = -1;
        rowIsNumbered = false;
        while (xml.nextAttribute()) {
            if (xml.attribute() == REFERENCE) {
                numberRow(xml.valueStart());
            }
        }
    }

    private void numberRow(int digits) {
        int number = index(xml.bytes(), digits, xml.valueEnd());
        if (number > LAST_ROW) {
            throw Damage.pastLimit("there are more rows than the limit of " + Words.number(LAST_ROW) + ".");
        }
        block.numberRow(Math.max(1, number));
        rowIsNumbered = true;
    }

    private void cell() {
        column++;
        int style = 0;
        Kind kind = Kind.NUMBER;
        while (xml.nextAttribute()) {
            long attribute = xml.attribute();
            if (attribute == REFERENCE) {
                reference();
            } else if (attribute == STYLE) {
                style = index(xml.bytes(), xml.valueStart(), xml.valueEnd());
            } else if (attribute == KIND) {
                kind = kind();
            }
        }
        rowIsNumbered = true;
        int start = out.size();
        if (!xml.takeUsualValue(out)) {
            kind = anyContent(kind, style);
        }
        if (out.size() > start) {
            Type type = respell(kind, style, start);
            if (out.size() > start) {
                block.endCell(column, type);
            }
        }
    }

    private void reference() {
        byte[] bytes = xml.bytes();
        int at = xml.valueStart();
        int letters = 0;
        for (; bytes[at] >= 'A' && letters < LAST_ROW; at++) {
            letters = letters * 26 + (bytes[at] & 0x1F);
        }
        column = letters > 0 ? letters - 1 : column;
        if (!rowIsNumbered && at < xml.valueEnd()) {
            numberRow(at);
        }
    }

    private Kind kind() {
        return switch (xml.bytes()[xml.valueStart()]) {
            case 's' -> xml.valueEnd() - xml.valueStart() == 1 ? Kind.SHARED : Kind.TEXT;
            case 'i', 'e' -> Kind.TEXT;
            case 'b' -> Kind.BOOLEAN;
            case 'd' -> Kind.ISO_DATE;
            default -> Kind.NUMBER;
        };
    }

    /** Adds the stored text of a cell of any form, and returns its kind. A cell that has none is ended here. */
    private Kind anyContent(Kind declared, int style) {
        if (xml.isEmpty()) {
            // Excel saves an empty cell only for its style, so one without is a program's null.
            if (style == 0) {
                block.endCell(column, Type.CELL);
            }
            return declared;
        }
        int start = out.size();
        Kind kind = declared;
        boolean formula = false;
        boolean valued = false;
        while (xml.nextWithin(CELL)) {
            if (xml.opens(VALUE) && !valued) {
                xml.text(out);
                valued = true;
            } else if (xml.opens(INLINE)) {
                out.setSize(start);
                SharedStrings.richText(xml, INLINE, out);
                kind = Kind.TEXT;
                valued = true;
            } else {
                formula |= xml.opens(FORMULA);
            }
        }
        if (out.size() == start && formula && !(valued && kind == Kind.TEXT)) {
            block.endCell(column, CellBlock.UNCALCULATED);
        }
        return kind;
    }

    private Type respell(Kind kind, int style, int start) {
        if (kind == Kind.SHARED) {
            int index = index(out.array(), start, out.size());
            out.setSize(start);
            context.strings().copy(index, out);
            return Type.TEXT;
        }
        if (kind == Kind.TEXT) {
            return Type.TEXT;
        }
        if (kind == Kind.BOOLEAN) {
            return CellNumbers.respellBoolean(out, start);
        }
        NumberShape shape = style < context.shapes().size() ? context.shapes().get(style) : NumberShape.PLAIN;
        return kind == Kind.NUMBER
                ? context.numbers().respell(out, start, shape)
                : CellNumbers.respellIso(out, start, shape);
    }

    private static int index(byte[] bytes, int from, int to) {
        long number = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && number < Integer.MAX_VALUE / 10) {
                number = number * 10 + digit;
            } else if ((bytes[at] & 0xFF) > ' ') {
                throw new Damage("a cell has a broken reference");
            }
        }
        return (int) number;
    }
}
