package dev.samovar.format.parquet;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Compresses and decompresses pages, without native libraries. */
final class Codecs {
    private Codecs() {}

    /** Exactly {@code size} bytes, followed by {@link Bytes#SLACK}. */
    static byte[] decompress(CompressionCodec codec, byte[] packed, int start, int length, int size)
            throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return start == 0 ? packed : Arrays.copyOfRange(packed, start, packed.length);
        }
        byte[] bytes = new byte[size + Bytes.SLACK];
        InputStream stream = new ByteArrayInputStream(packed, start, length);
        int count = switch (codec) {
            case GZIP -> readAll(new GZIPInputStream(stream, 1 << 14), bytes);
            case BROTLI -> readAll(new BrotliInputStream(stream), bytes);
            case LZ4 -> readAll(new Lz4HadoopStreams().createInputStream(stream), bytes);
            default -> decompressor(codec).decompress(packed, start, length, bytes, 0, size);
        };
        if (count != size) {
            throw new IOException("the page has another size than its header says");
        }
        return bytes;
    }

    private static Decompressor decompressor(CompressionCodec codec) {
        return switch (codec) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            default -> new Lz4Decompressor();
        };
    }

    private static int readAll(InputStream stream, byte[] bytes) throws IOException {
        try (stream) {
            return stream.readNBytes(bytes, 0, bytes.length);
        }
    }

    static ByteBuilder compress(CompressionCodec codec, ByteBuilder page) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return page;
        }
        if (codec == CompressionCodec.GZIP) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(packed, 1 << 14)) {
                page.writeTo(gzip);
            }
            return new ByteBuilder(packed.size()).add(packed.toByteArray());
        }
        Compressor compressor = codec == CompressionCodec.ZSTD ? new ZstdCompressor() : new SnappyCompressor();
        int room = compressor.maxCompressedLength(page.size());
        ByteBuilder packed = new ByteBuilder(room);
        packed.setSize(compressor.compress(page.array(), 0, page.size(), packed.array(), 0, room));
        return packed;
    }

    static int checksum(byte[] bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}
