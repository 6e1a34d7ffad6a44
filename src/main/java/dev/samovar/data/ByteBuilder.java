package dev.samovar.data;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes that always ends in {@link Bytes#SLACK}. */
public final class ByteBuilder {
    private static final int LARGEST = Integer.MAX_VALUE - 64;

    private byte[] bytes;
    private int size;

    public ByteBuilder(int capacity) {
        bytes = new byte[capacity + Bytes.SLACK];
    }

    public int size() {
        return size;
    }

    /** The bytes so far; another array may take its place when more are added. */
    public byte[] array() {
        return bytes;
    }

    /** Makes room and returns the array, for a loop that writes by itself and then calls {@link #setSize}. */
    public byte[] reserve(long more) {
        if (more > bytes.length - Bytes.SLACK - size) {
            grow(size + more + Bytes.SLACK);
        }
        return bytes;
    }

    private void grow(long needed) {
        if (needed > LARGEST) {
            throw new Failure(Place.NOWHERE, "the values of a few thousand rows exceed the limit of 2 GiB.", "");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST, Math.max(needed, 2L * bytes.length)));
    }

    public void setSize(int newSize) {
        size = newSize;
    }

    public ByteBuilder add(int oneByte) {
        reserve(1)[size++] = (byte) oneByte;
        return this;
    }

    /** Adds from an array that ends in slack, such as a column's. */
    public ByteBuilder addValue(byte[] from, int start, int length) {
        Bytes.copy(from, start, reserve(length), size, length);
        size += length;
        return this;
    }

    public ByteBuilder add(byte[] from, int start, int length) {
        System.arraycopy(from, start, reserve(length), size, length);
        size += length;
        return this;
    }

    public ByteBuilder add(byte[] from) {
        return add(from, 0, from.length);
    }

    /** Adds text as UTF-8. */
    public ByteBuilder add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    public ByteBuilder addWord(long word) {
        Bytes.setWord(reserve(8), size, word);
        size += 8;
        return this;
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }
}
