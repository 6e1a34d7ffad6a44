package dev.samovar.format.excel;

import dev.samovar.data.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of XML into blocks that can be parsed apart, each beginning at an element of one name. */
final class XmlBlocks {
    static final int USUAL_BYTES = 256 << 10;

    /** Of one row or one shared string. */
    static final int LONGEST_ELEMENT = 32 << 20;

    private static final int PADDING = Bytes.SLACK + 8;

    private final InputStream stream;
    private final String element;
    private final Queue<byte[]> spareBuffers = new ConcurrentLinkedQueue<>();
    private byte[] rest = new byte[0];
    private long unread;

    /** Can be parsed once, on any thread. */
    final class Block {
        private final byte[] bytes;
        private final int length;

        private Block(byte[] bytes, int length) {
            this.bytes = bytes;
            this.length = length;
        }

        int length() {
            return length;
        }

        /** Whether these two bytes stand side by side somewhere. */
        boolean has(char first, char second) {
            return hasPair(bytes, length, first, second, second);
        }

        <T> T parse(Function<XmlCursor, T> parser) {
            T result = parser.apply(new XmlCursor(bytes, length));
            discard();
            return result;
        }

        void discard() {
            if (bytes.length <= 2 * USUAL_BYTES) {
                spareBuffers.add(bytes);
            }
        }
    }

    /**
     * @param element the name before which a block may end; if empty, any tag will do
     * @param length how much of the stream is read at most
     */
    XmlBlocks(InputStream stream, String element, long length) {
        this.stream = stream;
        this.element = element;
        this.unread = length;
    }

    /** Shows every tag of the stream to a reader, which may move on within an element of the name. */
    void forEachTag(Consumer<XmlCursor> reader) {
        for (Block block = next(USUAL_BYTES); block != null; block = next(USUAL_BYTES)) {
            block.parse(xml -> {
                while (xml.next()) {
                    reader.accept(xml);
                }
                return true;
            });
        }
    }

    /** A block of about this size, or null at the end, when the stream is closed. */
    @Nullable
    Block next(int size) {
        if (unread == 0 && rest.length == 0) {
            return null;
        }
        byte[] bytes = spareBuffers.poll();
        int wanted = rest.length + (int) Math.min(size, unread);
        if (bytes == null || bytes.length < wanted + PADDING) {
            bytes = new byte[wanted + wanted / 16 + PADDING];
        }
        System.arraycopy(rest, 0, bytes, 0, rest.length);
        int length = fill(bytes, rest.length, wanted);
        int cut = unread == 0 ? length : lastStart(bytes, length);
        while (cut <= 0 && unread > 0) {
            if (length >= LONGEST_ELEMENT) {
                throw Damage.pastLimit(
                        "a row or a text is larger than the limit of " + (LONGEST_ELEMENT >> 20) + " MiB.");
            }
            wanted = Math.min(LONGEST_ELEMENT, 2 * length);
            bytes = bytes.length < wanted + PADDING ? Arrays.copyOf(bytes, wanted + PADDING) : bytes;
            length = fill(bytes, length, wanted);
            cut = unread == 0 ? length : lastStart(bytes, length);
        }
        rest = Arrays.copyOfRange(bytes, cut, length);
        bytes[cut] = 0;
        return new Block(bytes, cut);
    }

    private int fill(byte[] bytes, int from, int to) {
        try {
            int wanted = (int) Math.min(to - from, unread);
            int count = stream.readNBytes(bytes, from, wanted);
            unread = count < wanted ? 0 : unread - count;
            if (unread == 0) {
                stream.close();
            }
            bytes[from + count] = 0;
            return from + count;
        } catch (IOException e) {
            throw Damage.of(e);
        }
    }

    /** A {@code <} begins a tag unless it is in a comment, an instruction or CDATA, and most blocks have none of those. */
    private int lastStart(byte[] bytes, int length) {
        if (!hasPair(bytes, length, '<', '!', '?')) {
            int at = length - 2;
            while (at > 0 && !(bytes[at] == '<' && beginsElement(bytes, at, length))) {
                at--;
            }
            return at;
        }
        int last = 0;
        for (int at = Bytes.indexOf(bytes, 0, length - 1, '<'); at >= 0; ) {
            boolean section = bytes[at + 1] == '!' || bytes[at + 1] == '?';
            last = (section ? element.isEmpty() : beginsElement(bytes, at, length)) ? at : last;
            int after = section ? XmlCursor.afterSection(bytes, at, length) : at + 1;
            at = after < 0 ? -1 : Bytes.indexOf(bytes, after, length - 1, '<');
        }
        return last;
    }

    /** Whether the first byte is anywhere followed by one of the others; past the end it may see one that is not there. */
    private static boolean hasPair(byte[] bytes, int length, char first, char second, char orSecond) {
        long firsts = Bytes.repeated(first);
        long seconds = Bytes.repeated(second);
        long orSeconds = Bytes.repeated(orSecond);
        long hits = 0;
        for (int at = 0; at < length; at += 8) {
            long word = Bytes.word(bytes, at) ^ firsts;
            long next = Bytes.word(bytes, at + 1);
            long one = word | (next ^ seconds);
            long other = word | (next ^ orSeconds);
            hits |= ((one - Bytes.ONES) & ~one) | ((other - Bytes.ONES) & ~other);
        }
        return (hits & Bytes.HIGH_BITS) != 0;
    }

    private boolean beginsElement(byte[] bytes, int open, int length) {
        int start = open + 1;
        int end = start;
        for (; end < length && (bytes[end] & 0xFF) > ' ' && bytes[end] != '/' && bytes[end] != '>'; end++) {
            start = bytes[end] == ':' ? end + 1 : start;
        }
        boolean same = element.isEmpty() || (end < length && end - start == element.length());
        for (int i = 0; same && i < element.length(); i++) {
            same = bytes[start + i] == element.charAt(i);
        }
        return same;
    }
}
