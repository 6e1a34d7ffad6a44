package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.format.Utf8;
import java.util.HashMap;
import java.util.Map;

/**
 * Walks the tags of a block of XML without making objects. The block may begin at any tag, so names are compared
 * without their prefixes, and nesting is not checked. No entity but XML's own is ever expanded.
 */
final class XmlCursor {
    private static final long XMLNS = name("xmlns");
    private static final long USUAL_CELL = wordOf("<c ");
    private static final long USUAL_ATTRIBUTE = wordOf(" \0=\"");
    private static final long USUAL_VALUE = wordOf("<v>");
    private static final long USUAL_VALUE_END = wordOf("</v></c>");

    /** Whether a byte of text stands for itself. */
    private static final boolean[] PLAIN = new boolean[256];

    static {
        for (int value = 0; value < PLAIN.length; value++) {
            PLAIN[value] = "\0\r<&_".indexOf(value) < 0;
        }
    }

    private final byte[] bytes;
    private final int end;
    private int at;
    private int tagStart;
    private long name;
    private boolean closing;
    private boolean inTag;
    private boolean empty;
    private long attribute;
    private int valueStart;
    private int valueEnd;

    /** The byte at {@code end} must be 0, which stops every loop, and be followed by {@link Bytes#SLACK}. */
    XmlCursor(byte[] bytes, int end) {
        this.bytes = bytes;
        this.end = end;
    }

    /** The number by which a name is known. */
    static long name(String name) {
        long number = 0;
        for (int i = 0; i < name.length(); i++) {
            number = number * 257 + name.charAt(i);
        }
        return number;
    }

    private static long wordOf(String ascii) {
        return Bytes.word(new ByteBuilder(8).add(ascii).array(), 0);
    }

    /** Moves to the next tag if that is a cell's and is spelt as Excel spells it, which spares most of {@link #next}. */
    boolean nextIsUsualCell() {
        boolean usual = !inTag && (Bytes.word(bytes, at) & 0xFFFFFF) == USUAL_CELL;
        if (usual) {
            at += "<c".length();
            inTag = true;
        }
        return usual;
    }

    /** Moves to the next tag, which may be a closing one. */
    boolean next() {
        leaveTag();
        while (true) {
            int open = find('<', at);
            if (open < 0) {
                return false;
            }
            byte first = bytes[open + 1];
            if (first == '!' || first == '?') {
                at = afterSection(open);
                continue;
            }
            tagStart = open;
            closing = first == '/';
            at = open + (closing ? 2 : 1);
            name = readName();
            empty = false;
            inTag = bytes[at] != '>';
            at += inTag ? 0 : 1;
            return true;
        }
    }

    /** That of a namespace declaration is 0. */
    private long readName() {
        long number = 0;
        boolean declaration = false;
        int position = at;
        for (byte b = bytes[position]; b >= 'A' || isOtherNameByte(b); b = bytes[++position]) {
            if (b == ':') {
                declaration = number == XMLNS;
                number = 0;
            } else {
                number = number * 257 + b;
            }
        }
        at = position;
        return declaration ? 0 : number;
    }

    private static boolean isOtherNameByte(byte b) {
        return b < 0 || (b >= '-' && b <= ':' && b != '/');
    }

    private int afterSection(int open) {
        int after = afterSection(bytes, open, end);
        if (after < 0) {
            throw new Damage("its XML is cut off");
        }
        return after;
    }

    /** The end of the comment, instruction or CDATA section that opens here, or -1 if it does not end before {@code to}. */
    static int afterSection(byte[] bytes, int open, int to) {
        if (open + 3 >= to) {
            return -1;
        }
        boolean instruction = bytes[open + 1] == '?';
        if (!instruction && bytes[open + 2] != '-' && bytes[open + 2] != '[') {
            throw new Damage("its XML declares a document type, which a workbook may not");
        }
        int mark = instruction ? '?' : bytes[open + 2] == '-' ? '-' : ']';
        int close = Bytes.indexOf(bytes, open + (instruction ? 3 : 6), to, '>');
        while (close >= 0 && !(bytes[close - 1] == mark && (instruction || bytes[close - 2] == mark))) {
            close = Bytes.indexOf(bytes, close + 1, to, '>');
        }
        return close < 0 ? -1 : close + 1;
    }

    boolean opens(long element) {
        return name == element && !closing;
    }

    boolean closes(long element) {
        return name == element && closing;
    }

    int tagStart() {
        return tagStart;
    }

    /** Whether the tag is like {@code <a/>}. Its attributes cannot be read afterwards. */
    boolean isEmpty() {
        leaveTag();
        return empty;
    }

    /** Moves to the next tag within an element that is open; false at its closing tag. */
    boolean nextWithin(long element) {
        if (!next()) {
            throw new Damage("its XML is cut off");
        }
        return !closes(element);
    }

    private void leaveTag() {
        while (inTag) {
            nextAttribute();
        }
    }

    boolean nextAttribute() {
        if (!inTag) {
            return false;
        }
        long word = Bytes.word(bytes, at);
        long quotes = Bytes.equalBytes(Bytes.word(bytes, at + 4), Bytes.repeated('"'));
        // Nearly all have a name of one letter and a short value.
        if ((word & 0xFFFF00FFL) == USUAL_ATTRIBUTE && at + 13 < end && (quotes != 0 || bytes[at + 12] == '"')) {
            attribute = bytes[at + 1];
            valueStart = at + 4;
            valueEnd = valueStart + (Long.numberOfTrailingZeros(quotes) >>> 3);
            at = valueEnd + 1;
            return true;
        }
        if ((byte) word == '>') {
            at++;
            inTag = false;
            empty = false;
            return false;
        }
        return nextOfAnySpelling();
    }

    private boolean nextOfAnySpelling() {
        byte first = skipSpaces();
        if (first == '>' || (first == '/' && bytes[at + 1] == '>')) {
            empty = first == '/';
            at += empty ? 2 : 1;
            inTag = false;
            return false;
        }
        attribute = readName();
        if (skipSpaces() != '=') {
            throw new Damage("its XML has a broken tag");
        }
        at++;
        byte quote = skipSpaces();
        valueStart = at + 1;
        valueEnd = quote == '"' || quote == '\'' ? find(quote, valueStart) : -1;
        if (valueEnd < 0) {
            throw new Damage("its XML has a broken tag");
        }
        at = valueEnd + 1;
        return true;
    }

    private byte skipSpaces() {
        byte b = bytes[at];
        while (b > 0 && b <= ' ') {
            b = bytes[++at];
        }
        return b;
    }

    long attribute() {
        return attribute;
    }

    byte[] bytes() {
        return bytes;
    }

    int valueStart() {
        return valueStart;
    }

    int valueEnd() {
        return valueEnd;
    }

    /** The values of some of the tag's attributes, by name; those that it lacks are absent. Not for hot loops. */
    Map<String, String> attributes(String... names) {
        Map<String, String> values = new HashMap<>();
        while (nextAttribute()) {
            for (String wanted : names) {
                if (attribute == name(wanted)) {
                    ByteBuilder value = new ByteBuilder(valueEnd - valueStart);
                    Entities.decode(bytes, valueStart, valueEnd, true, value);
                    XmlText.unescape(value, 0);
                    values.put(wanted, value.toString());
                }
            }
        }
        return values;
    }

    /** Adds the text that follows the tag, with its {@code _xHHHH_} decoded. */
    void text(ByteBuilder out) {
        if (!isEmpty() && !plainText(out)) {
            textAfter(out);
        }
    }

    /** Adds the text up to a closing tag if there is nothing in it to decode, which is so for nearly all. */
    private boolean plainText(ByteBuilder out) {
        int stop = at;
        int seen = 0;
        for (byte next = bytes[stop]; PLAIN[next & 0xFF]; next = bytes[++stop]) {
            seen |= next;
        }
        if (bytes[stop] != '<' || bytes[stop + 1] != '/' || (seen < 0 && Utf8.firstBadByte(bytes, at, stop) >= 0)) {
            return false;
        }
        out.addValue(bytes, at, stop - at);
        at = stop;
        return true;
    }

    /** Takes the rest of a cell if it is just {@code <v>plain text</v></c>}; otherwise nothing changes. */
    boolean takeUsualValue(ByteBuilder out) {
        int from = at;
        int start = out.size();
        if (!inTag && !empty && (Bytes.word(bytes, at) & 0xFFFFFF) == USUAL_VALUE) {
            at += "<v>".length();
            if (plainText(out) && Bytes.word(bytes, at) == USUAL_VALUE_END) {
                at += "</v></c>".length();
                return true;
            }
        }
        at = from;
        out.setSize(start);
        return false;
    }

    /** Adds the text up to the next tag, whatever kind of tag this one is. */
    void textAfter(ByteBuilder out) {
        leaveTag();
        int start = out.size();
        while (true) {
            int open = find('<', at);
            if (open < 0) {
                throw new Damage("its XML is cut off");
            }
            Entities.decode(bytes, at, open, true, out);
            at = open;
            if (bytes[open + 1] != '!' && bytes[open + 1] != '?') {
                XmlText.unescape(out, start);
                return;
            }
            at = afterSection(open);
            if (bytes[open + 2] == '[') {
                Entities.decode(bytes, Math.min(open + "<![CDATA[".length(), at - 3), at - 3, false, out);
            }
        }
    }

    /** Where a byte next stands, or -1. What lies between is short, so a plain loop is the quickest. */
    private int find(int wanted, int from) {
        for (int position = from; position < end; position++) {
            if (bytes[position] == wanted) {
                return position;
            }
        }
        return -1;
    }
}
