package dev.samovar.format.csv;

import dev.samovar.data.Bytes;
import dev.samovar.data.TextColumn;
import dev.samovar.format.Layout;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The grammar of a record, a byte at a time. A quote opens a cell only at its start; elsewhere it is a character, as in
 * {@code 5" pipe}. A cell that goes on after its closing quote, as {@code "Big" Joe} does, is taken as it is written,
 * unless the quotes hold a delimiter or a line break: then one of them is astray, and has swallowed other cells.
 */
final class RecordScanner {
    /** One more than any table has. The last of them stands for all further cells that hold something. */
    static final int MOST_CELLS = Layout.MOST_COLUMNS + 1;

    private final Dialect dialect;
    private final byte[] bytes;
    private final int end;
    private long[] spans = new long[16];
    private int cells;
    private int lineBreaks;
    private int openQuoteCell = -1;
    private int openQuoteLine;

    /** Doubled quotes are undone in place, so the bytes must be the caller's own. */
    RecordScanner(Dialect dialect, byte[] bytes, int end) {
        this.dialect = dialect;
        this.bytes = bytes;
        this.end = end;
    }

    /** Reads the record at {@code start}, and returns where the next one starts. */
    int scan(int start) {
        cells = 0;
        lineBreaks = 0;
        openQuoteCell = -1;
        int at = cell(start);
        while (at < end && !Dialect.isLineBreak(bytes[at])) {
            at = cell(at + dialect.delimiter().length);
        }
        lineBreaks++;
        return at + 1 < end && bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : Math.min(at + 1, end);
    }

    private int cell(int start) {
        int opening = skipPadding(start);
        if (opening >= end || bytes[opening] != dialect.quote()) {
            return add(start, endOfCell(start));
        }
        int closing = closingQuote(bytes, opening, end, dialect.quote());
        int after = closing < 0 ? end : skipPadding(closing + 1);
        if (closing >= 0 && endOfCell(after) == after) {
            add(opening + 1, unquote(opening + 1, closing));
            return after;
        }
        if (closing < 0 || endOfCell(opening) < closing) {
            openQuoteCell = Math.min(cells, MOST_CELLS - 1);
            openQuoteLine = lineBreaks;
            add(start, endOfCell(start));
            return end;
        }
        return add(start, endOfCell(after));
    }

    /** The position of the quote that closes the one at {@code opening}, or -1. */
    static int closingQuote(byte[] bytes, int opening, int end, byte quote) {
        int at = Bytes.indexOf(bytes, opening + 1, end, quote);
        while (at >= 0 && at + 1 < end && bytes[at + 1] == quote) {
            at = Bytes.indexOf(bytes, at + 2, end, quote);
        }
        return at;
    }

    private int skipPadding(int from) {
        int at = from;
        while (at < end && dialect.isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    private int endOfCell(int from) {
        long delimiters = Bytes.repeated(dialect.delimiter()[0]);
        for (int offset = from; offset < end; offset += 8) {
            long word = Bytes.word(bytes, offset);
            long marks = Bytes.equalBytes(word, delimiters) | Bytes.bytesBelow(word, '\r' + 1);
            for (; marks != 0; marks &= marks - 1) {
                int at = offset + (Long.numberOfTrailingZeros(marks) >>> 3);
                if (at >= end || Dialect.isLineBreak(bytes[at]) || dialect.isDelimiterAt(bytes, at, end)) {
                    return Math.min(at, end);
                }
            }
        }
        return Math.max(from, end);
    }

    /** Returns where the value ends once each pair of quotes is one. */
    private int unquote(int from, int to) {
        int written = from;
        for (int at = from; at < to; at++) {
            byte character = bytes[at];
            bytes[written++] = character;
            if (character == dialect.quote()) {
                at++;
            } else if (character == '\n' || (character == '\r' && bytes[at + 1] != '\n')) {
                lineBreaks++;
            }
        }
        return written;
    }

    private int add(int from, int to) {
        if (cells == MOST_CELLS) {
            spans[cells - 1] = to > from ? TextColumn.span(from, to - from) : spans[cells - 1];
            return to;
        }
        if (cells == spans.length) {
            spans = Arrays.copyOf(spans, 2 * cells);
        }
        spans[cells++] = TextColumn.span(from, to - from);
        return to;
    }

    int cells() {
        return cells;
    }

    long span(int cell) {
        return spans[cell];
    }

    /** How many physical lines the record takes. */
    int lines() {
        return lineBreaks;
    }

    /** The cell whose quote is not properly closed, or -1. Nothing after it can be read. */
    int openQuoteCell() {
        return openQuoteCell;
    }

    /** How many lines below the record's first that quote stands. */
    int openQuoteLine() {
        return openQuoteLine;
    }

    /** How many of the first cells hold more than white space. */
    int filled(int count) {
        int filled = 0;
        for (int cell = 0; cell < count; cell++) {
            if (TextColumn.lengthOf(spans[cell]) > 0) {
                // White space is ASCII, or begins with one of these three bytes.
                int first = bytes[TextColumn.startOf(spans[cell])] & 0xFF;
                boolean mayBeBlank = first <= ' ' || (first >= 0xE1 && first <= 0xE3);
                filled += mayBeBlank && String.valueOf(textOf(spans[cell])).isBlank() ? 0 : 1;
            }
        }
        return filled;
    }

    /** The cells as text, with null for an empty one. Most are never looked at, so each is decoded when it is. */
    List<@Nullable String> texts() {
        long[] kept = Arrays.copyOf(spans, cells);
        return new AbstractList<>() {
            @Override
            public @Nullable String get(int cell) {
                return textOf(kept[cell]);
            }

            @Override
            public int size() {
                return kept.length;
            }
        };
    }

    private @Nullable String textOf(long span) {
        int length = TextColumn.lengthOf(span);
        return length == 0 ? null : new String(bytes, TextColumn.startOf(span), length, StandardCharsets.UTF_8);
    }
}
