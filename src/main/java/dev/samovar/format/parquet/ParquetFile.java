package dev.samovar.format.parquet;

import dev.samovar.data.Bytes;
import dev.samovar.format.Input;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.InvalidParquetMetadataException;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The bytes of one file, for one thread at a time. It is open only between the first read and {@link #close}. */
final class ParquetFile implements AutoCloseable {
    static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int LARGEST_PART = 128 << 20;
    private static final int MOST_PAGE_VALUES = 8_000_000;

    private final Input input;
    private @Nullable SeekableByteChannel channel;

    /** A page as it is stored, and the position of the next. */
    record Page(PageHeader header, byte[] bytes, long end) {}

    ParquetFile(Input input) {
        this.input = input;
    }

    FileMetaData footer() {
        try {
            long size = channel().size();
            if (size < 12 || !startsAsParquet()) {
                throw new Failure(input.at(0), "this is not a Parquet file.", "");
            }
            byte[] tail = read(size - 8, 8);
            String magic = new String(tail, 4, 4, StandardCharsets.US_ASCII);
            int length = (int) Bytes.word(tail, 0);
            if (!magic.equals(MAGIC) || length > size - 12) {
                throw damaged();
            }
            return Util.readFileMetaData(new ByteArrayInputStream(read(size - 8 - length, length), 0, length));
        } catch (IOException e) {
            throw damaged();
        }
    }

    private boolean startsAsParquet() throws IOException {
        String magic = new String(read(0, 4), 0, 4, StandardCharsets.US_ASCII);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw new Failure(input.at(0), "the file is encrypted.", "Get a copy that is not.");
        }
        return magic.equals(MAGIC);
    }

    Page pageAt(long position) {
        try {
            BoundedInputStream stream = BoundedInputStream.builder()
                    .setInputStream(new BufferedInputStream(
                            Channels.newInputStream(channel().position(position)), 256))
                    .get();
            PageHeader header = Util.readPageHeader(stream);
            checkSize(header.getUncompressed_page_size());
            if (valuesIn(header) > MOST_PAGE_VALUES) {
                throw tooLarge(Words.number(MOST_PAGE_VALUES) + " values");
            }
            long start = position + stream.getCount();
            int length = header.getCompressed_page_size();
            return new Page(header, read(start, length), start + length);
        } catch (IOException | IllegalArgumentException | InvalidParquetMetadataException e) {
            throw damaged();
        }
    }

    /** Nulls included. */
    static int valuesIn(PageHeader header) {
        if (header.isSetData_page_header()) {
            return header.getData_page_header().getNum_values();
        }
        if (header.isSetData_page_header_v2()) {
            return header.getData_page_header_v2().getNum_values();
        }
        return header.isSetDictionary_page_header()
                ? header.getDictionary_page_header().getNum_values()
                : 0;
    }

    private byte[] read(long position, int length) throws IOException {
        if (length < 0 || position + length > channel().size()) {
            throw damaged();
        }
        checkSize(length);
        byte[] bytes = new byte[length + Bytes.SLACK];
        Channels.newInputStream(channel().position(position)).readNBytes(bytes, 0, length);
        return bytes;
    }

    private void checkSize(int length) {
        if (length > LARGEST_PART) {
            throw tooLarge((LARGEST_PART >> 20) + " MiB");
        }
    }

    private Failure tooLarge(String limit) {
        return new Failure(
                input.at(0),
                "a page of the file is larger than the limit of " + limit + ".",
                "Have it written with smaller pages or row groups.");
    }

    private SeekableByteChannel channel() {
        try {
            if (channel == null) {
                channel = input.openChannel();
            }
            return channel;
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }

    Failure damaged() {
        return input.unreadable(new EOFException());
    }

    /** The failure for a feature of the format that is not read. */
    Failure unsupported(String what, String remedy) {
        return new Failure(input.at(0), what + ", which Samovar cannot read.", remedy);
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
                channel = null;
            }
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }
}
