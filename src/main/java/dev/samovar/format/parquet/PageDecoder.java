package dev.samovar.format.parquet;

import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** Turns the pages of one column into values, on any thread. It may throw anything on damaged bytes. */
record PageDecoder(Leaf leaf, CompressionCodec codec) {
    /** The page's row {@code r} is {@code values[rows[r]]}, and -1 is null. */
    record Decoded(Column values, int[] rows) {}

    Column dictionary(ParquetFile.Page page) throws IOException {
        return plain(unpacked(page, 0, true), 0, ParquetFile.valuesIn(page.header()));
    }

    Decoded data(ParquetFile.Page page, Supplier<Column> dictionary) throws IOException {
        PageHeader header = page.header();
        int[] levels = new int[ParquetFile.valuesIn(header)];
        int levelBits = Runs.bitsFor(leaf.presentLevel());
        byte[] bytes;
        int start = 0;
        Encoding encoding;
        if (header.isSetData_page_header_v2()) {
            DataPageHeaderV2 second = header.getData_page_header_v2();
            int repetitions = second.getRepetition_levels_byte_length();
            bytes = unpacked(page, repetitions + second.getDefinition_levels_byte_length(), second.isIs_compressed());
            Runs.decode(page.bytes(), repetitions, levelBits, levels, levels.length);
            encoding = second.getEncoding();
        } else {
            bytes = unpacked(page, 0, true);
            if (levelBits > 0) {
                if (header.getData_page_header().getDefinition_level_encoding() != Encoding.RLE) {
                    throw new BadValue("its nulls are in the retired encoding BIT_PACKED");
                }
                Runs.decode(bytes, 4, levelBits, levels, levels.length);
                start = 4 + (int) Bytes.word(bytes, 0);
            }
            encoding = header.getData_page_header().getEncoding();
        }
        int count = numberPresent(levels, leaf.presentLevel());
        if (count == 0) {
            return new Decoded(ColumnBuilder.of(leaf.field().type(), 0).build(), levels);
        }
        return switch (encoding) {
            case PLAIN -> new Decoded(plain(bytes, start, count), levels);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookedUp(dictionary.get(), bytes, start, count, levels);
            default -> new Decoded(byLibrary(encoding, bytes, start, count), levels);
        };
    }

    private byte[] unpacked(ParquetFile.Page page, int start, boolean compressed) throws IOException {
        PageHeader header = page.header();
        if (header.isSetCrc() && header.getCrc() != Codecs.checksum(page.bytes(), header.getCompressed_page_size())) {
            throw new IOException("wrong checksum");
        }
        return Codecs.decompress(
                compressed ? codec : CompressionCodec.UNCOMPRESSED,
                page.bytes(),
                start,
                header.getCompressed_page_size() - start,
                header.getUncompressed_page_size() - start);
    }

    /** Replaces each level by the number of its row's value, or -1, and returns how many values there are. */
    private static int numberPresent(int[] levels, int present) {
        int count = 0;
        for (int row = 0; row < levels.length; row++) {
            levels[row] = levels[row] == present ? count++ : -1;
        }
        return count;
    }

    private static Decoded lookedUp(Column dictionary, byte[] bytes, int start, int count, int[] rows) {
        int[] entries = new int[count];
        Runs.decode(bytes, start + 1, bytes[start], entries, count);
        for (int row = 0; row < rows.length; row++) {
            if (rows[row] >= 0) {
                rows[row] = Objects.checkIndex(entries[rows[row]], dictionary.size());
            }
        }
        return new Decoded(dictionary, rows);
    }

    private Column plain(byte[] bytes, int start, int count) {
        long[] values = new long[count];
        int width = leaf.width();
        int at = start;
        switch (leaf.stored()) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    values[i] = (long) bytes[start + (i >>> 3)] >>> (i & 7) & 1;
                }
                at += (count + 7) / 8;
            }
            case INT32, FLOAT, INT64, DOUBLE -> {
                int unused = Long.SIZE - 8 * width;
                for (int i = 0; i < count; i++, at += width) {
                    values[i] = Bytes.word(bytes, at) << unused >> unused;
                }
            }
            case INT96, FIXED_LEN_BYTE_ARRAY -> {
                for (int i = 0; i < count; i++, at += width) {
                    values[i] = TextColumn.span(at, width, Type.BINARY);
                }
            }
            case BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    int length = Objects.checkIndex((int) Bytes.word(bytes, at), bytes.length);
                    values[i] = TextColumn.span(at + 4, length, Type.BINARY);
                    at += 4 + length;
                }
            }
        }
        Objects.checkFromToIndex(start, at, bytes.length - Bytes.SLACK);
        return leaf.column(values, bytes);
    }

    private Column byLibrary(Encoding encoding, byte[] bytes, int start, int count) throws IOException {
        PrimitiveTypeName stored = leaf.stored() == org.apache.parquet.format.Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(leaf.stored().name());
        ColumnDescriptor column = new ColumnDescriptor(
                new String[0], Types.required(stored).length(leaf.width()).named("values"), 0, 0);
        ValuesReader reader =
                org.apache.parquet.column.Encoding.valueOf(encoding.name()).getValuesReader(column, ValuesType.VALUES);
        reader.initFromPage(
                count, ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes, start, bytes.length - Bytes.SLACK - start)));
        long[] values = new long[count];
        ByteBuilder texts = new ByteBuilder(0);
        for (int i = 0; i < count; i++) {
            values[i] = switch (stored) {
                case BOOLEAN -> reader.readBoolean() ? 1 : 0;
                case INT32 -> reader.readInteger();
                case INT64 -> reader.readLong();
                case FLOAT -> Float.floatToRawIntBits(reader.readFloat());
                case DOUBLE -> Double.doubleToRawLongBits(reader.readDouble());
                case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
                    byte[] value = reader.readBytes().getBytesUnsafe();
                    yield TextColumn.span(texts.add(value).size() - value.length, value.length, Type.BINARY);
                }
            };
        }
        return leaf.column(values, texts.array());
    }
}
