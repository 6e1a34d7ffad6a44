package dev.samovar.step.keyed;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Spill;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbered runs of bytes, such as packed rows or keys, which are gathered into blocks and kept on disk. */
final class Pile {
    private static final int BLOCK_BYTES = 128 << 10;

    private final Spill spill;
    private final List<Stored> blocks = new ArrayList<>();
    private Gathering open = new Gathering();

    /** Record {@code i} lies from {@code starts[i]} to {@code starts[i + 1]}. */
    record Block(byte[] bytes, int[] starts, long[] numbers) {
        int size() {
            return numbers.length;
        }
    }

    private record Stored(Spill.Extent extent, int size) {}

    /** A block in the making. */
    static final class Gathering {
        private final ByteBuilder bytes = new ByteBuilder(0);
        private int[] starts = new int[9];
        private long[] numbers = new long[8];
        private int size;

        void add(Block from, int record) {
            if (size == numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * size);
                starts = Arrays.copyOf(starts, 2 * size + 1);
            }
            int start = from.starts()[record];
            bytes.add(from.bytes(), start, from.starts()[record + 1] - start);
            numbers[size++] = from.numbers()[record];
            starts[size] = bytes.size();
        }

        /** Leaves room for the numbers and for one more record of a usual size, so that the array need not double. */
        boolean isFull() {
            return bytes.size() + 12 * size >= BLOCK_BYTES * 7 / 8;
        }

        Block build() {
            return new Block(bytes.array(), starts, Arrays.copyOf(numbers, size));
        }
    }

    Pile(Spill spill) {
        this.spill = spill;
    }

    void add(Block from, int record) {
        open.add(from, record);
        if (open.isFull()) {
            flush();
        }
    }

    /** Ends the adding, and returns how many blocks there are to read. */
    int finish() {
        if (open.size > 0) {
            flush();
            open = new Gathering();
        }
        return blocks.size();
    }

    /** On disk, the records are followed by their numbers and their ends. */
    private void flush() {
        int size = open.size;
        int length = open.bytes.size();
        byte[] bytes = open.bytes.reserve(12L * size);
        ByteBuffer tail = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        tail.position(length).asLongBuffer().put(open.numbers, 0, size);
        tail.position(length + 8 * size).asIntBuffer().put(open.starts, 1, size);
        blocks.add(new Stored(spill.write(bytes, 0, length + 12 * size), size));
        open.bytes.setSize(0);
        open.size = 0;
    }

    /** Any thread may read. */
    Block read(int index) {
        Stored stored = blocks.get(index);
        int size = stored.size();
        int length = stored.extent().length() - 12 * size;
        Block block = new Block(spill.read(stored.extent()), new int[size + 1], new long[size]);
        ByteBuffer tail = ByteBuffer.wrap(block.bytes()).order(ByteOrder.nativeOrder());
        tail.position(length).asLongBuffer().get(block.numbers());
        tail.position(length + 8 * size).asIntBuffer().get(block.starts(), 1, size);
        return block;
    }
}
