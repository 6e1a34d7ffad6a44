package dev.samovar.spark.hadoop;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;

/** A file of Hadoop's that is read from any position. */
final class ReadingChannel implements SeekableByteChannel {
    private final FSDataInputStream stream;
    private final long size;
    private boolean open = true;

    ReadingChannel(FSDataInputStream stream, long size) {
        this.stream = stream;
        this.size = size;
    }

    /** Only into a buffer that wraps an array, as those of a stream over this channel do. */
    @Override
    @SuppressWarnings("ByteBufferBackingArray")
    public int read(ByteBuffer buffer) throws IOException {
        int count = stream.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        buffer.position(buffer.position() + Math.max(0, count));
        return count;
    }

    @Override
    public long position() throws IOException {
        return stream.getPos();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        stream.seek(position);
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer buffer) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        stream.close();
    }
}
