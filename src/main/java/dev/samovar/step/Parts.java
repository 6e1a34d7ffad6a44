package dev.samovar.step;

import dev.samovar.data.Bytes;
import dev.samovar.data.TextColumn;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts text at a separator. The parts are undeclared cells that share the bytes of the whole. */
final class Parts {
    private final byte[] separator;
    private final boolean trim;

    Parts(String separator, boolean trim) {
        this.separator = separator.getBytes(StandardCharsets.UTF_8);
        this.trim = trim;
    }

    /** Where the part that begins at {@code from} ends: at the next separator, or else at {@code end}. */
    int endOfPart(byte[] bytes, int from, int end) {
        int last = end - separator.length + 1;
        int at = Bytes.indexOf(bytes, from, last, separator[0]);
        while (at >= 0 && !Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length)) {
            at = Bytes.indexOf(bytes, at + 1, last, separator[0]);
        }
        return at < 0 ? end : at;
    }

    /** Where the part after that one begins, which is past the end of the text if there is none. */
    int startAfter(int endOfPart) {
        return endOfPart + separator.length;
    }

    long span(byte[] bytes, int from, int to) {
        if (!trim) {
            return TextColumn.span(from, to - from);
        }
        String part = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        String bare = TextColumn.strip(part);
        return TextColumn.span(from + byteLength(part.substring(0, part.indexOf(bare))), byteLength(bare));
    }

    private static int byteLength(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
