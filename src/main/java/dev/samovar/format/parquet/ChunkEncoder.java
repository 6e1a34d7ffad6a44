package dev.samovar.format.parquet;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** The pages of one column within a row group, with a dictionary where values repeat. */
final class ChunkEncoder {
    private static final int PAGE_ROWS = 20_000;
    private static final int PAGE_BYTES = 512 << 10;
    private static final int MOST_ENTRIES = 1 << 14;

    private final SchemaElement element;
    private final CompressionCodec codec;
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private final ByteBuilder page = new ByteBuilder(0);

    /** For each piece, the dictionary entries of its values; empty where there is no dictionary. */
    private final List<int[]> entries = new ArrayList<>();

    private int entryBits;
    private int dictionaryLength;
    private long savedBytes;
    private long rows;
    private long nulls;

    private ChunkEncoder(SchemaElement element, CompressionCodec codec) {
        this.element = element;
        this.codec = codec;
    }

    static ChunkEncoder encode(List<Plain> pieces, SchemaElement element, CompressionCodec codec) {
        ChunkEncoder chunk = new ChunkEncoder(element, codec);
        try {
            if (!chunk.isBoolean() && !chunk.addDictionary(pieces)) {
                chunk.entries.clear();
            }
            for (int from = 0; from < pieces.size(); ) {
                from = chunk.addPage(pieces, from);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return chunk;
    }

    private boolean isBoolean() {
        return element.getType() == org.apache.parquet.format.Type.BOOLEAN;
    }

    private boolean addDictionary(List<Plain> pieces) throws IOException {
        KeyTable table = new KeyTable();
        long count = 0;
        for (Plain piece : pieces) {
            Keys values = piece.values();
            int[] numbers = table.add(values);
            if (table.size() > MOST_ENTRIES || page.size() > PAGE_BYTES) {
                return false;
            }
            for (int i = 0; i < numbers.length; i++) {
                if (numbers[i] < 0) {
                    numbers[i] = ~numbers[i];
                    page.addValue(values.bytes(), values.start(i), values.length(i));
                }
            }
            entries.add(numbers);
            count += numbers.length;
        }
        if (count <= 2L * table.size()) {
            return false;
        }
        entryBits = Math.max(1, Runs.bitsFor(table.size() - 1));
        emit(new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                .setDictionary_page_header(new DictionaryPageHeader(table.size(), Encoding.PLAIN)));
        dictionaryLength = pages.size();
        return true;
    }

    /** Makes a page of as many pieces as fit, and returns the first that is left. */
    private int addPage(List<Plain> all, int from) throws IOException {
        int to = from;
        for (int size = 0, length = 0; to < all.size() && size < PAGE_ROWS && length < PAGE_BYTES; to++) {
            size += all.get(to).levels().length;
            length += all.get(to).length();
        }
        List<Plain> pieces = all.subList(from, to);
        int[] levels = joined(pieces.stream().map(Plain::levels).toList());
        rows += levels.length;
        pieces.forEach(piece -> nulls += piece.levels().length - piece.values().size());
        ByteBuilder runs = new ByteBuilder(0);
        Runs.encode(levels, 1, runs);
        page.setSize(0);
        Plain.addInt(runs.size(), page).add(runs.array(), 0, runs.size());
        if (!entries.isEmpty()) {
            Runs.encode(joined(entries.subList(from, to)), entryBits, page.add(entryBits));
        } else if (isBoolean()) {
            Runs.pack(joined(pieces.stream().map(ChunkEncoder::bitsOf).toList()), 1, page);
        } else {
            pieces.forEach(piece -> page.add(piece.values().bytes(), 0, piece.length()));
        }
        emit(new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(levels.length, encoding(), Encoding.RLE, Encoding.RLE)));
        return to;
    }

    private Encoding encoding() {
        return entries.isEmpty() ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
    }

    private static int[] bitsOf(Plain booleans) {
        int[] bits = new int[booleans.length()];
        Arrays.setAll(bits, i -> booleans.values().bytes()[i]);
        return bits;
    }

    private static int[] joined(List<int[]> parts) {
        int[] all = new int[parts.stream().mapToInt(part -> part.length).sum()];
        int at = 0;
        for (int[] part : parts) {
            System.arraycopy(part, 0, all, at, part.length);
            at += part.length;
        }
        return all;
    }

    private void emit(PageHeader header) throws IOException {
        ByteBuilder packed = Codecs.compress(codec, page);
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(packed.size())
                .setCrc(Codecs.checksum(packed.array(), packed.size()));
        Util.writePageHeader(header, pages);
        packed.writeTo(pages);
        savedBytes += page.size() - packed.size();
    }

    /** Writes the pages, which will lie at this position of the file, and describes them for its footer. */
    ColumnChunk writeTo(OutputStream stream, long position) {
        try {
            pages.writeTo(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ColumnMetaData description = new ColumnMetaData(
                        element.getType(),
                        Stream.of(Encoding.PLAIN, Encoding.RLE, encoding())
                                .distinct()
                                .toList(),
                        List.of(element.getName()),
                        codec,
                        rows,
                        pages.size() + savedBytes,
                        pages.size(),
                        position + dictionaryLength)
                .setStatistics(new Statistics().setNull_count(nulls));
        if (dictionaryLength > 0) {
            description.setDictionary_page_offset(position);
        }
        return new ColumnChunk(0).setMeta_data(description);
    }
}
