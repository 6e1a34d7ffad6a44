package dev.samovar.format.json;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.format.csv.BlockReader;
import dev.samovar.format.document.Documents;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a document, which Jackson gets only up to the next opening bracket. So when Jackson has found an array
 * of records, it has not read them yet, and they can be cut out for all cores to parse; Jackson then sees the closing
 * bracket next. Cutting is the only work on records that one thread must do alone, so it looks at nothing but quotes,
 * brackets and line breaks.
 */
final class Cutter extends InputStream {
    static final int BUFFER = 1 << 16;

    private static final long LOWER_CASE = Bytes.repeated(0x20);

    private final InputStream text;
    private final byte[] buffer;
    private int position;
    private int limit;
    private long linesTaken;
    private long handedOut;
    private Runnable onRefill = () -> {};

    private int depth;
    private boolean inString;
    private boolean escaped;

    /** Why a cut ended. */
    enum Stop {
        /** The closing bracket comes next. */
        CLOSED,
        /** It has enough, and ends with a comma. */
        FULL,
        END_OF_TEXT,
        TOO_LONG
    }

    Cutter(InputStream text, int capacity) throws IOException {
        this.text = text;
        this.buffer = new byte[capacity + Bytes.SLACK];
        refill();
    }

    private boolean refill() throws IOException {
        onRefill.run();
        position = 0;
        limit = text.readNBytes(buffer, 0, buffer.length - Bytes.SLACK);
        return limit > 0;
    }

    /** Has a check run whenever more is read. */
    void watch(Runnable check) {
        onRefill = check;
    }

    /** The first bytes, each as a character; for use before anything is read. */
    String head() {
        return new String(buffer, 0, limit, StandardCharsets.ISO_8859_1);
    }

    boolean startsWithBracket() {
        int at = 0;
        while (at < limit && buffer[at] > 0 && buffer[at] <= ' ') {
            at++;
        }
        return at < limit && (buffer[at] | 0x20) == '{';
    }

    /** Passes over some of the {@link #head}. */
    void pass(int bytes) {
        linesTaken += BlockReader.countLines(buffer, 0, bytes);
        position = bytes;
    }

    /** The line breaks that Jackson has not seen. */
    long linesTaken() {
        return linesTaken;
    }

    /** The bytes that Jackson has been given. */
    long handedOut() {
        return handedOut;
    }

    @Override
    public int read() throws IOException {
        return position < limit || refill() ? buffer[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (position == limit && !refill()) {
            return -1;
        }
        int most = Math.min(length, limit - position);
        int count = 0;
        for (boolean opened = false; count < most && !opened; count++) {
            opened = (buffer[position + count] | 0x20) == '{';
        }
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        handedOut += count;
        return count;
    }

    /** Moves what is within the current brackets to a block, or only whole values once there are so many bytes. */
    Stop cut(ByteBuilder block, int wanted) throws IOException {
        depth = 0;
        inString = false;
        escaped = false;
        for (long taken = 0; position < limit || refill(); ) {
            int from = position;
            Stop stop = scan((int) Math.max(0, Math.min(limit, from + (wanted - taken))));
            block.add(buffer, from, position - from);
            taken += position - from;
            if (stop != null) {
                return stop;
            }
            if (taken > Documents.LONGEST_RECORD + BlockReader.BLOCK_BYTES) {
                return Stop.TOO_LONG;
            }
        }
        return Stop.END_OF_TEXT;
    }

    /** Goes on to the end of the buffer, unless it finds a place to stop; a comma is one from {@code enough} on. */
    private @Nullable Stop scan(int enough) {
        while (position < limit) {
            if (!escaped) {
                skim(enough);
            }
            for (int end = Math.min(limit, position + 8); position < end; position++) {
                byte character = buffer[position];
                linesTaken += character == '\n' ? 1 : 0;
                if (inString) {
                    inString = escaped || character != '"';
                    escaped = !escaped && character == '\\';
                } else if (character == '"') {
                    inString = true;
                } else if ((character | 0x20) == '{') {
                    depth++;
                } else if ((character | 0x20) == '}' && depth-- == 0) {
                    return Stop.CLOSED;
                } else if (character == ',' && depth == 0 && position >= enough) {
                    position++;
                    return Stop.FULL;
                }
            }
        }
        return null;
    }

    /** Goes on a word at a time, up to one that has a backslash or might close the outer bracket. */
    private void skim(int end) {
        byte[] bytes = buffer;
        int at = position;
        int level = depth;
        int lines = 0;
        long quoted = inString ? -1 : 0;
        for (; at < end - 8; at += 8) {
            long word = Bytes.word(bytes, at);
            // Multiplying sums the quotes up to each byte; within a string the sum is odd.
            long within = Bytes.equalBytes(word, Bytes.repeated('"')) * Bytes.ONES ^ quoted;
            long folded = word | LOWER_CASE;
            int closed = Long.bitCount(Bytes.equalBytes(folded, Bytes.repeated('}')) & ~within);
            if (closed > level || Bytes.equalBytes(word, Bytes.repeated('\\')) != 0) {
                break;
            }
            level += Long.bitCount(Bytes.equalBytes(folded, Bytes.repeated('{')) & ~within) - closed;
            lines += Long.bitCount(Bytes.equalBytes(word, Bytes.repeated('\n')));
            quoted = within >> 63;
        }
        position = at;
        depth = level;
        linesTaken += lines;
        inString = quoted != 0;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
