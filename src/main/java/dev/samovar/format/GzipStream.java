package dev.samovar.format;

import dev.samovar.data.ByteBuilder;
import dev.samovar.flow.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes gzip on all cores. Pieces are deflated apart, each to a whole number of bytes, so that together they are one
 * member, which every reader takes.
 */
final class GzipStream extends OutputStream {
    private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xff};
    private static final int PIECE_BYTES = 512 << 10;

    /** Deflating takes most of such a run's time, so speed is preferred to gzip's usual 6. */
    private static final int LEVEL = 2;

    private final OutputStream out;
    private final CRC32 checksum = new CRC32();
    private final Queue<Future<ByteBuilder>> deflating = new ArrayDeque<>();
    private ByteBuilder piece = new ByteBuilder(0);
    private long size;
    private boolean closed;

    GzipStream(OutputStream out) throws IOException {
        this.out = out;
        out.write(HEADER);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        checksum.update(bytes, start, length);
        size += length;
        piece.add(bytes, start, length);
        if (piece.size() >= PIECE_BYTES) {
            ByteBuilder full = piece;
            piece = new ByteBuilder(PIECE_BYTES * 3 / 2);
            deflating.add(Workers.start(() -> deflate(full, false)));
            writeUntil(Workers.COUNT + 1);
        }
    }

    private void writeUntil(int left) throws IOException {
        while (deflating.size() > left) {
            Workers.join(deflating.remove()).writeTo(out);
        }
    }

    private static ByteBuilder deflate(ByteBuilder piece, boolean last) {
        Deflater deflater = new Deflater(LEVEL, true);
        deflater.setInput(piece.array(), 0, piece.size());
        if (last) {
            deflater.finish();
        }
        ByteBuilder packed = new ByteBuilder(0);
        int room = piece.size() / 2 + 64;
        for (int count = room; count == room; ) {
            count = deflater.deflate(packed.reserve(room), packed.size(), room, Deflater.SYNC_FLUSH);
            packed.setSize(packed.size() + count);
        }
        deflater.end();
        return packed;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try (out) {
                ByteBuilder end = deflate(piece, true).addWord(size << 32 | checksum.getValue());
                writeUntil(0);
                end.writeTo(out);
            }
        }
    }
}
